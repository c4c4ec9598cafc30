# Names for the Azure catalog in Italian. Without them, the pages' own labels are used.

catalogs:
  azure-foundry-ptu:
    title: Throughput con provisioning di Azure Foundry
    models:
      title: Modelli
      noun: Modello
      description: Minimi e incrementi sono in PTU. Quelli Global valgono anche per Data Zone, se una colonna non dice altrimenti.
      fields:
        version: Versione
        global_min: Minimo Global
        global_increment: Incremento Global
        regional_min: Minimo Regional
        regional_increment: Incremento Regional
        input_tpm_per_ptu: TPM di input per PTU
        output_ratio: Peso dell’output
        latency_percent: Latenza (%)
        latency_tps: Latenza (TPS)
        long_context_tokens: Soglia del contesto lungo
        global_offered: Offerto in Global
        data_zone_offered: Offerto in Data Zone
        data_zone_min: Minimo Data Zone
        data_zone_increment: Incremento Data Zone
        data_zone_input_tpm_per_ptu: TPM per PTU in Data Zone
        seller: Venditore
    weights:
      title: Pesi dei token
      noun: Modello
      description: Quanti token normalizzati vale ogni classe di token.
      fields:
        short_input: Input
        short_cached_input: Input in cache
        short_cache_write_30m: Scrittura, 30 min
        short_cache_write_12h: Scrittura, 12 h
        short_output: Output
        long_input: Input (lungo)
        long_cached_input: Input in cache (lungo)
        long_cache_write_30m: Scrittura, 30 min (lungo)
        long_cache_write_12h: Scrittura, 12 h (lungo)
        long_output: Output (lungo)
    image_factors:
      title: Fattori delle immagini
      noun: Modello
      description: Quanto vale un token di immagine in un modello di immagini.
      fields:
        text_tpm_per_ptu: TPM di testo per PTU
        image_tpm_per_ptu: TPM di immagine per PTU
        image_to_text: Immagine in ingresso, in token di testo
        image_output_ratio: Immagine in uscita, in token di immagine in ingresso
    availability:
      title: Aree
      noun: Modello
      description: Dove è offerta ogni versione dei modelli venduti da Azure. Quelli di Fireworks sono esclusi.
      fields:
        version: Versione
        deployment: Tipo
        regions: Aree
      values:
        deployment: { global: Global, data-zone: Data Zone, regional: Regional }
    limits:
      title: Limiti
      description: Limiti su risorse e richieste. I timeout sono l’attesa massima che dovrebbe servire a un client.
      fields:
        resources_per_region: Risorse per sottoscrizione e regione
        projects_per_resource: Progetti per risorsa
        deployments_per_resource: Distribuzioni per risorsa
        custom_headers: Intestazioni personalizzate per richiesta
        too_many_headers_status: Stato HTTP con più intestazioni
        reasoning_timeout: Timeout, modelli di ragionamento (minuti)
        streaming_timeout: Timeout, altri modelli, in streaming (secondi)
        non_streaming_timeout: Timeout, altri modelli, senza streaming (minuti)
    rate_limits:
      title: Limiti di traffico
      noun: Modello
      description: Valori predefiniti delle distribuzioni Standard (a consumo di token).
      fields:
        tokens_per_minute: Token al minuto
        requests_per_minute: Richieste al minuto
        concurrent_requests: Richieste simultanee
      names:
        rest-of-models: Gli altri modelli
        azure-openai-models: Modelli Azure OpenAI
    quota_tiers:
      title: Livelli di quota
      noun: Modello
      description: Valori predefiniti delle distribuzioni Standard (a consumo di token) di Azure OpenAI, per ogni livello.
      fields:
        tier: Livello
        deployment_type: Tipo
        tokens_per_minute: Token al minuto
        requests_per_minute: Richieste al minuto
        requests_per_10_seconds: Richieste ogni 10 secondi
      values:
        tier:
          Tier 0: Livello 0
          Tier 1: Livello 1
          Tier 2: Livello 2
          Tier 3: Livello 3
          Tier 4: Livello 4
          Tier 5: Livello 5
          Tier 6: Livello 6
