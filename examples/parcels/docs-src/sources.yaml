# The English page dates itself in its front matter.
- path: en/classes.md
  locale: en

- path: de/klassen.html
  locale: de
  as_of: 2026-09-01

# A spreadsheet of an older tariff.
- path: fr/tarifs.csv
  locale: fr
  as_of: 2026-03-01
