# What no page says. Everything else in German comes from de/faehren.md and from Cotejo's wording.
catalogs:
  ferries:
    title: Inselfähren
    fares:
      description: Was eine Fahrkarte in jeder Saison kostet.
