# What the German page does not say. Its names, labels and headings need no entry here.
catalogs:
  parcels:
    title: Paketklassen
