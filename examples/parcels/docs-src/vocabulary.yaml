collections:
  classes:
    name_labels: [Class, Klasse, Catégorie]
    labels:
      max_weight: { en: [Weight limit], de: [Höchstgewicht], fr: [Poids maximal] }
      price: { en: [Price], de: [Preis], fr: [Prix] }
      cover: { en: [Cover], de: [Haftung], fr: [Garantie] }
      tracked: { en: [Tracked], de: [Sendungsverfolgung], fr: [Suivi] }
      since: { en: [Since], de: [Gültig ab], fr: [Depuis le] }
      code: { en: [Code], de: [Kürzel], fr: [Code] }
    names:
      Letter: [Brief, Lettre]
      Small box: [Päckchen, Petit colis]
      Crate: [Kiste, Caisse]

  depot:
    labels:
      storage: { en: [Storage time], de: [Lagerfrist] }
      daily_parcels: { en: [Parcels per sender and day], de: [Pakete je Absender und Tag] }
