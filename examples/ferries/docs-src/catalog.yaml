# The fares of a ferry line that does not exist. It shows keys, richer values, a language that runs
# from right to left, and an output of the project's own.

name: ferries
title: Island ferries
locales: [en, de, ar]

# templates/catalog.ts.hbs makes the last one.
outputs: [json, guides, changelog, discrepancies, site, catalog.ts]

collections:
  fares:
    entity: fare
    description: What a ticket costs in each season.
    fields:
      season: { type: text, key: true, from: heading }
      deck: { type: text, key: true }
      price: { type: decimal, unit: EUR, description: The price of one ticket. }
      bags: { type: integer, unlimited: true, description: The bags that travel free. }

  stops:
    entity: stop
    description: Where each route calls.
    fields:
      port: { type: text, key: true, from: header }
      calls: { type: boolean, ticks: true }

  ships:
    entity: ship
    fields:
      seats: { type: integer, tells_revisions: true }
      cars: { type: integer }
      speed: { type: integer, bounds: true, description: In knots. }
      refit: { type: month, description: When it was last overhauled. }
      services: { type: text, list: true }
    compounds:
      capacity: "{seats} / {cars}"
