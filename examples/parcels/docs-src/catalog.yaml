# The parcel classes of a courier that does not exist. Their catalog needs no code.

name: parcels
title: Parcel classes
locales: [en, de, fr]

collections:
  classes:
    entity: parcel class
    description: What each class of parcel may weigh, and what it costs.
    fields:
      max_weight:
        type: decimal
        unit: kg
        range: [0.1, 100]
        description: The heaviest parcel that is accepted.
      price:
        type: decimal
        unit: EUR
        range: [0.5, 500]
        tells_revisions: true
        description: The price of one parcel.
      cover:
        type: integer
        unit: EUR
        range: [1, 1000000]
        description: The most that is paid for a loss.
      tracked:
        type: boolean
        description: Whether the parcel can be followed on its way.
      since:
        type: date
        description: The day on which the price took effect.
      code:
        type: text
        description: The code to print on the label.

  depot:
    entity: depot rules
    description: What holds for every parcel.
    single: Depot
    fields:
      storage:
        type: integer
        unit: days
        range: [1, 365]
        description: How long a parcel waits to be collected.
      daily_parcels:
        type: integer
        range: [1, 1000000]
        description: The most parcels from one sender in a day.
