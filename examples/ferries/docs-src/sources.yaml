- { path: en/ferries.md, locale: en, as_of: 2026-09-01 }
- { path: de/faehren.md, locale: de, as_of: 2026-09-01 }

# This translation lags.
- { path: ar/ferries.md, locale: ar, as_of: 2026-03-01 }
