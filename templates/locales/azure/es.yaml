# Names for the Azure catalog in Spanish. Without them, the pages' own labels are used.

catalogs:
  azure-foundry-ptu:
    title: Rendimiento aprovisionado de Azure Foundry
    models:
      title: Modelos
      noun: Modelo
      description: Los mínimos y los incrementos van en PTU. Los de Global valen también para Data Zone, salvo que una columna diga otra cosa.
      fields:
        version: Versión
        global_min: Mínimo Global
        global_increment: Incremento Global
        regional_min: Mínimo Regional
        regional_increment: Incremento Regional
        input_tpm_per_ptu: TPM de entrada por PTU
        output_ratio: Peso de la salida
        latency_percent: Latencia (%)
        latency_tps: Latencia (TPS)
        long_context_tokens: Umbral de contexto largo
        global_offered: Se ofrece en Global
        data_zone_offered: Se ofrece en Data Zone
        data_zone_min: Mínimo Data Zone
        data_zone_increment: Incremento Data Zone
        data_zone_input_tpm_per_ptu: TPM por PTU en Data Zone
        seller: Vendedor
    weights:
      title: Pesos de los tokens
      noun: Modelo
      description: A cuántos tokens normalizados equivale cada clase de token.
      fields:
        short_input: Entrada
        short_cached_input: Entrada en caché
        short_cache_write_30m: Escritura, 30 min
        short_cache_write_12h: Escritura, 12 h
        short_output: Salida
        long_input: Entrada (largo)
        long_cached_input: Entrada en caché (largo)
        long_cache_write_30m: Escritura, 30 min (largo)
        long_cache_write_12h: Escritura, 12 h (largo)
        long_output: Salida (largo)
    image_factors:
      title: Factores de imagen
      noun: Modelo
      description: A cuánto equivale un token de imagen en un modelo de imágenes.
      fields:
        text_tpm_per_ptu: TPM de texto por PTU
        image_tpm_per_ptu: TPM de imagen por PTU
        image_to_text: Imagen de entrada, en tokens de texto
        image_output_ratio: Imagen de salida, en tokens de imagen de entrada
    availability:
      title: Regiones
      noun: Modelo
      description: Dónde se ofrece cada versión de los modelos que vende Azure. No incluye los de Fireworks.
      fields:
        version: Versión
        deployment: Tipo
        regions: Regiones
      values:
        deployment: { global: Global, data-zone: Data Zone, regional: Regional }
    limits:
      title: Límites
      description: Límites de recursos y solicitudes. Los tiempos de espera son lo máximo que debería necesitar un cliente.
      fields:
        resources_per_region: Recursos por suscripción y región
        projects_per_resource: Proyectos por recurso
        deployments_per_resource: Implementaciones por recurso
        custom_headers: Encabezados personalizados por solicitud
        too_many_headers_status: Estado HTTP con más encabezados
        reasoning_timeout: Espera, modelos de razonamiento (minutos)
        streaming_timeout: Espera, otros modelos, con streaming (segundos)
        non_streaming_timeout: Espera, otros modelos, sin streaming (minutos)
    rate_limits:
      title: Límites de tráfico
      noun: Modelo
      description: Valores predeterminados de las implementaciones Standard (de pago por token).
      fields:
        tokens_per_minute: Tokens por minuto
        requests_per_minute: Solicitudes por minuto
        concurrent_requests: Solicitudes simultáneas
      names:
        rest-of-models: Los demás modelos
        azure-openai-models: Modelos de Azure OpenAI
    quota_tiers:
      title: Niveles de cuota
      noun: Modelo
      description: Valores predeterminados de las implementaciones Standard (de pago por token) de Azure OpenAI, en cada nivel.
      fields:
        tier: Nivel
        deployment_type: Tipo
        tokens_per_minute: Tokens por minuto
        requests_per_minute: Solicitudes por minuto
        requests_per_10_seconds: Solicitudes cada 10 segundos
      values:
        tier:
          Tier 0: Nivel 0
          Tier 1: Nivel 1
          Tier 2: Nivel 2
          Tier 3: Nivel 3
          Tier 4: Nivel 4
          Tier 5: Nivel 5
          Tier 6: Nivel 6
