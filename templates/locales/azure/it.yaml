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
