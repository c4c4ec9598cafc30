# Names for the Azure catalog in Brazilian Portuguese. Without them, the pages' own labels are used.

catalogs:
  azure-foundry-ptu:
    title: Throughput provisionado do Azure Foundry
    models:
      title: Modelos
      noun: Modelo
      description: Mínimos e incrementos estão em PTUs. Os de Global valem também para Data Zone, a menos que uma coluna diga outra coisa.
      fields:
        version: Versão
        global_min: Mínimo Global
        global_increment: Incremento Global
        regional_min: Mínimo Regional
        regional_increment: Incremento Regional
        input_tpm_per_ptu: TPM de entrada por PTU
        output_ratio: Peso da saída
        latency_percent: Latência (%)
        latency_tps: Latência (TPS)
        long_context_tokens: Limiar de contexto longo
        global_offered: Oferecido em Global
        data_zone_offered: Oferecido em Data Zone
        data_zone_min: Mínimo Data Zone
        data_zone_increment: Incremento Data Zone
        data_zone_input_tpm_per_ptu: TPM por PTU em Data Zone
        seller: Vendedor
    weights:
      title: Pesos dos tokens
      noun: Modelo
      description: A quantos tokens normalizados equivale cada classe de token.
      fields:
        short_input: Entrada
        short_cached_input: Entrada em cache
        short_cache_write_30m: Gravação, 30 min
        short_cache_write_12h: Gravação, 12 h
        short_output: Saída
        long_input: Entrada (longo)
        long_cached_input: Entrada em cache (longo)
        long_cache_write_30m: Gravação, 30 min (longo)
        long_cache_write_12h: Gravação, 12 h (longo)
        long_output: Saída (longo)
    image_factors:
      title: Fatores de imagem
      noun: Modelo
      description: Quanto vale um token de imagem em um modelo de imagens.
      fields:
        text_tpm_per_ptu: TPM de texto por PTU
        image_tpm_per_ptu: TPM de imagem por PTU
        image_to_text: Imagem de entrada, em tokens de texto
        image_output_ratio: Imagem de saída, em tokens de imagem de entrada
    availability:
      title: Regiões
      noun: Modelo
      description: Onde cada versão dos modelos vendidos pelo Azure é oferecida. Não inclui os da Fireworks.
      fields:
        version: Versão
        deployment: Tipo
        regions: Regiões
      values:
        deployment: { global: Global, data-zone: Data Zone, regional: Regional }
    limits:
      title: Limites
      description: Limites de recursos e requisições. Os tempos de espera são o máximo de que um cliente deve precisar.
      fields:
        resources_per_region: Recursos por assinatura e região
        projects_per_resource: Projetos por recurso
        deployments_per_resource: Implantações por recurso
        custom_headers: Cabeçalhos personalizados por requisição
        too_many_headers_status: Status HTTP com mais cabeçalhos
        reasoning_timeout: Espera, modelos de raciocínio (minutos)
        streaming_timeout: Espera, outros modelos, com streaming (segundos)
        non_streaming_timeout: Espera, outros modelos, sem streaming (minutos)
    rate_limits:
      title: Limites de tráfego
      noun: Modelo
      description: Valores padrão das implantações Standard (pagas por token).
      fields:
        tokens_per_minute: Tokens por minuto
        requests_per_minute: Requisições por minuto
        concurrent_requests: Requisições simultâneas
      names:
        rest-of-models: Os demais modelos
        azure-openai-models: Modelos do Azure OpenAI
    quota_tiers:
      title: Níveis de cota
      noun: Modelo
      description: Valores padrão das implantações Standard (pagas por token) do Azure OpenAI, em cada nível.
      fields:
        tier: Nível
        deployment_type: Tipo
        tokens_per_minute: Tokens por minuto
        requests_per_minute: Requisições por minuto
        requests_per_10_seconds: Requisições a cada 10 segundos
      values:
        tier:
          Tier 0: Nível 0
          Tier 1: Nível 1
          Tier 2: Nível 2
          Tier 3: Nível 3
          Tier 4: Nível 4
          Tier 5: Nível 5
          Tier 6: Nível 6
