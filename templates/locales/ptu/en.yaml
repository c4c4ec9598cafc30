# The wording of the sizing guide and the calculator in English.

pages:
  calculator: Calculator

discrepancies:
  examples: Worked examples that do not hold
  mismatch: “{context}” has {printed} where {expected} belongs.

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
