# The pages to read. None prints a date: each `as_of` is that of the English revision which the page matches.

- path: it/sizing.html
  locale: it
  as_of: 2026-07-21
  supplies: [models]

- path: es/sizing.md
  locale: es
  as_of: 2026-06-26
  supplies: [models]

# Approximate: its English was published between 2026-04-28 and 2026-05-16.
- path: pt-BR/billing.txt
  locale: pt-BR
  as_of: 2026-05-01
  supplies: [models]

# Cited by curated.yaml for its prose.
- path: es/quotas.txt
  locale: es
  as_of: 2026-05-18
  supplies: []

- path: en/quotas.md
  locale: en
  as_of: 2026-04-29
  supplies: [limits, rate_limits]
