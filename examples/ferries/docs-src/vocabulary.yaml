collections:
  fares:
    name_labels: [Ticket, Fahrkarte, التذكرة]
    labels:
      season: { en: [Season], de: [Saison], ar: [الموسم] }
      deck: { en: [Deck], de: [Deck], ar: [السطح] }
      price: { en: [Price], de: [Preis], ar: [السعر] }
      bags: { en: [Bags], de: [Gepäckstücke], ar: [الحقائب] }
    names:
      Adult: [Erwachsene, بالغ]
      Child: [Kind, طفل]
    values:
      season:
        Summer: [Sommer, الصيف]
        Winter: [الشتاء]
      deck:
        Lower: [Unten, سفلي]
        Upper: [Oben, علوي]

  stops:
    name_labels: [Route, Linie, الخط]
    labels:
      port: { en: [Port], de: [Hafen], ar: [الميناء] }
      calls: { en: [Calls], de: [Halt], ar: [توقف] }
    names:
      Coast line: [Küstenlinie, خط الساحل]
      Night line: [Nachtlinie, خط الليل]
    values:
      port:
        Long Reef: [Langes Riff, الشعاب الطويلة]
        North Cape: [Nordkap, الرأس الشمالي]
        Old Town: [Altstadt, المدينة القديمة]

  ships:
    name_labels: [Ship, Schiff, السفينة]
    labels:
      capacity:
        en: ["Capacity: seats / cars"]
        de: ["Kapazität: Sitze / Autos"]
        ar: ["السعة: مقاعد / سيارات"]
      speed: { en: [Speed], de: [Tempo], ar: [السرعة] }
      refit: { en: [Last refit], de: [Überholt], ar: [آخر تجديد] }
      services: { en: [On board], de: [An Bord] }
    values:
      services:
        Cabins: [Kabinen]
        Shop: [Laden]
