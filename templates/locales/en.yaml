# The wording of the guides, the reports and the site. Another locale's file falls back to this one, key by key.
# A {slot} is filled by the template. Keys that only the guides and reports use may hold Markdown.

language: English
edition: Catalog version {version}, with figures as of {date}.
edition_undated: Catalog version {version}.
credit: "Figures: {credit}."
name: Name
field: Field
unlisted: unlisted
legend: "N/A: the docs say that it does not apply. —: the docs do not say."
legend_unlisted: "†: the newest pages no longer list it; these are its last figures."

value: { heading: Value, not_applicable: N/A, not_stated: not stated, affirmative: "yes", negative: "no" }

pages:
  guide: Guide
  calculator: Calculator
  tables: Tables
  sources: Sources
  discrepancies: Discrepancies
  changelog: Changelog

site:
  skip: Skip to the content
  languages: Languages
  menu: Pages
  contents: On this page
  search: Search
  no_match: Nothing matches.
  downloads: "Download the catalog:"

tables:
  lead: Every figure in the catalog. Each name leads to the sources and history of its values.

sources:
  heading: Sources
  lead: What each page prints for each value, and the rule that decided. The pages are listed newest first.
  rule: Decided by
  as_of: Figures as of {date}.
  added_in: In the catalog since {version}.
  aliases: "Also called: {names}."

rule:
  only-source: the only source
  unanimous: all sources
  newest: the newest source
  carried: an older source of the same revision
  not-carried: no source of this revision
  override: a curated override
  fact: a quotation from the text
  last-release: the last release

stance: { stale: out of date, silent: no value, unreadable: unreadable, overridden: overridden, repaired: repaired }

discrepancies:
  lead: What each page gets wrong or has out of date, measured against version {version} of the catalog.
  dated: "Language: {locale}. Revision of {date}."
  undated: "Language: {locale}. Undated."
  clean: Its figures and names agree with the catalog.
  stale: Out of date
  damaged: Cells that cannot be taken as printed
  printed: On the page
  current: In the catalog
  treatment: Treatment
  examples: Worked examples that do not hold
  mismatch: “{context}” has {printed} where {expected} belongs.
  renamed: Other names
  alias: “{printed}” is {name}.
  coverage: Coverage
  missing: "Not on this page: {names}."
  dropped: "On this page, but not on newer ones: {names}."

changelog:
  lead: A major version removes an entry, or removes or retypes a field. A minor one changes or adds something. A patch touches only notes and sources.
  quiet: Only notes or sources changed.
  added: "**Added:** {names}."
  removed: "**Removed:** {names}."
  unlisted: "**No longer listed:** {names}."
  relisted: "**Listed again:** {names}."
  fields_added: "**New fields:** {names}."
  fields_removed: "**Fields removed:** {names}."
  fields_retyped: "**Fields with a new type or unit:** {names}."
  old: Before
  new: After

calculator:
  lead: Describe your busiest minute. The address of this page keeps what you enter, so you can share the result.
  no_script: The calculator needs JavaScript. The <a href="index.html">guide</a> has the formula and the sizes of typical workloads.
  deployment: Deployment type
  more: Cache writes, context and weights
  cache_write: Prompt written to cache (%)
  cache_ttl: Cache lifetime
  context: Context
  automatic: By prompt size
  short: Short
  long: Long
  output_weight: Your own output weight
  cached_weight: Your own weight for cached input
  cache_write_weight: Your own weight for cache writes
  normalized: Normalized TPM
  throughput: Input TPM per PTU
  raw: PTUs before rounding
  terms: Minimum / increment
  carries: Requests per minute at this size
  latency: Latency target
  as_of: Figures as of
  comparison: PTUs that each model needs for this workload
  notices:
    invalid: Check the marked field. Use a plain number with no thousands separator; the two cache shares add up to 100 at most.
    unknown: This link names a model or a deployment type that the catalog does not have. Choose one from the list.
    too_large: This workload is beyond any real deployment. Check the figures.
    not_offered: The docs give no sizes for this model in this deployment type.
    needs_weight: The docs do not say how much these tokens weigh on this model. Enter your own weight to go on.
    needs_context: Long context weighs more on this model, and the docs do not say where it begins. Choose the context.
    long_context: This prompt may be long context, which the latency target does not cover. It may spill over or fail.
    unlisted: The newest pages no longer list this model. Check that it is still offered.
    off_grid: The minimum is not a multiple of the increment here, and Microsoft's tools disagree on the valid sizes.
    call_shape: On this model a few large calls cost more than many small ones. Measure your own traffic.
    image: Image models follow another formula, so this is only a rough figure.

ptu:
  model: Model
  rpm: Requests per minute
  prompt: Prompt tokens
  response: Response tokens
  cache: Prompt read from cache (%)
  intro: A provisioned throughput unit (PTU) is a fixed share of model capacity, billed by the hour whether you use it or not. This guide shows how many to buy.
  formula:
    heading: The formula
    lead: Start from your busiest minute, not from the daily mean. RPM is requests per minute, and TPM is tokens per minute.
    normalize: "**Normalized TPM** = RPM × (prompt × (1 − cache share) + prompt × cache share × cached weight + response × output weight)"
    divide: "**Raw PTUs** = normalized TPM ÷ input TPM per PTU"
    round: "**PTUs** = raw PTUs rounded up to a multiple of the increment, and never less than the minimum"
    weights: Before GPT-6, cached input weighs nothing, and the output weight is the output ratio in the table of models.
    weighted: "These models have a weight for each class of token, and **their cached input is not free**: {models}."
    unweighted: "The docs give no output weight for these models, so measure one before you size them: {models}."
    off_grid: "On {models}, a minimum is not a multiple of its increment. Microsoft's own tools disagree on the valid sizes there; this guide keeps to the rule above."
  example:
    heading: A worked example
    plain: Take {model} in a {deployment} deployment, at {rpm} requests a minute with {prompt} tokens in and {response} out.
    cached: Now let {cache}% of each prompt come from the cache.
    normalize: "Normalized TPM: {rpm} × ({fresh} + {response} × {weight}) = {normalized}"
    divide: "Raw PTUs: {normalized} ÷ {throughput} = {raw}"
    round: "In steps of {increment}, from a minimum of {minimum}: **{ptu} PTUs**, enough for {carries} requests a minute"
  typical:
    heading: Typical workloads
    lead: The first table describes four invented workloads. The second gives the PTUs that each needs in a Global deployment.
    workload: Workload
    chat: Chat
    search: Search with context
    agent: Agent
    classify: Classification
  long:
    heading: Long context
    lead: A long prompt falls outside the latency target. It goes to a spillover deployment if you have one, and fails if you do not.
    threshold: "Above {tokens} prompt tokens: {models}."
    weighted: Models with their own weights count long context at higher ones. The docs do not say where it begins on them.
  latency:
    heading: Latency
    lead: A target of 99% and 50 TPS means that 99% of the measurements show more than 50 output tokens per second. How they are taken varies by table, so compare models with care. It is either the median over 5 minutes, or the mean of each minute across a month.
    median: "The median applies to: {models}."
    shape: On models older than GPT-4o, a few large calls use more capacity than many small ones of the same mean size.
  billing:
    heading: Billing and reservations
    text: |-
      You pay the hourly rate for every deployed PTU, whatever the traffic, prorated by the minute. A resize changes the charge from that moment on.

      - A reservation discounts a number of PTUs for a month or a year. It matches on deployment type, region and scope, never on model.
      - Global, Data Zone and Regional reservations are not interchangeable. A Global one covers any region according to the English docs since June 2026; the older Portuguese page still requires the region to match.
      - The narrowest scope applies first: resource group, subscription, management group, then shared.
      - Cover is settled hour by hour. What you leave unused is lost, and any excess is billed at the hourly rate: with 200 PTUs reserved and 250 deployed, 50 are hourly.
      - Deploy first and reserve afterwards, since a reservation holds no capacity.
      - Deleting a deployment does not cancel its reservation. Deployments on a deleted resource are billed until you purge it.
  quota:
    heading: Quota
    text: |-
      PTU quota is granted per subscription, region and deployment type, and all models share it. It is permission to deploy, not a promise of capacity. To get more, fill in Microsoft's request form.

      Standard (pay per token) deployments have a separate quota. It is being pooled per subscription, model and version for Global Standard, and per data zone for Data Zone Standard. Above a model's usage tier, latency may vary more.

# Names for one catalog, under its name in catalog.yaml. Without them, the vocabulary's labels are used.
catalogs:
  azure-foundry-ptu:
    title: Azure Foundry provisioned throughput
    models:
      title: Models
      noun: Model
      description: Minimums and increments are in PTUs. The Global ones also hold for Data Zone, unless a column says otherwise.
      fields:
        version: Version
        global_min: Global minimum
        global_increment: Global increment
        regional_min: Regional minimum
        regional_increment: Regional increment
        input_tpm_per_ptu: Input TPM per PTU
        output_ratio: Output ratio
        latency_percent: Latency (%)
        latency_tps: Latency (TPS)
        long_context_tokens: Long context above
        global_offered: Global offered
        data_zone_offered: Data Zone offered
        data_zone_min: Data Zone minimum
        data_zone_increment: Data Zone increment
        data_zone_input_tpm_per_ptu: Data Zone TPM per PTU
    weights:
      title: Token weights
      noun: Model
      description: How many normalized tokens each class of token counts as.
      fields:
        short_input: Input
        short_cached_input: Cached input
        short_cache_write_30m: Cache write, 30 min
        short_cache_write_12h: Cache write, 12 h
        short_output: Output
        long_input: Long input
        long_cached_input: Long cached input
        long_cache_write_30m: Long cache write, 30 min
        long_cache_write_12h: Long cache write, 12 h
        long_output: Long output
    limits:
      title: Limits
      description: Limits on resources and requests. The timeouts are the longest that a client should need.
      fields:
        resources_per_region: Resources per subscription and region
        projects_per_resource: Projects per resource
        deployments_per_resource: Deployments per resource
        custom_headers: Custom headers per request
        too_many_headers_status: HTTP status with more headers
        reasoning_timeout: Timeout, reasoning models (minutes)
        streaming_timeout: Timeout, other models, streaming (seconds)
        non_streaming_timeout: Timeout, other models, not streaming (minutes)
    rate_limits:
      title: Rate limits
      noun: Model
      description: Default rates of Standard (pay per token) deployments.
      fields:
        tokens_per_minute: Tokens per minute
        requests_per_minute: Requests per minute
        concurrent_requests: Concurrent requests
