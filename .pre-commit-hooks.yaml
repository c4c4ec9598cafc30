# Both hooks run the `cotejo` on the PATH, so that no commit waits for a compiler.
- id: cotejo-check
  name: cotejo check
  description: Fails if the docs have errors, or generated/ is out of date.
  entry: cotejo check
  language: system
  pass_filenames: false
  # A deleted file is drift too, and pre-commit matches no pattern against one.
  always_run: true

- id: cotejo-compare
  name: cotejo compare
  description: Fails if translated tables disagree. Name the trees in `args`.
  entry: cotejo compare
  language: system
  pass_filenames: false
  always_run: true
