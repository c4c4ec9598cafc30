# The French source is a spreadsheet, with no heading and nothing about the depot.
catalogs:
  parcels:
    title: Catégories de colis
    classes:
      title: Tarifs
    depot:
      title: Au dépôt
      fields:
        storage: Durée de garde (jours)
        daily_parcels: Colis par expéditeur et par jour
