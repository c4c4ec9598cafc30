# Brazilian Portuguese wording; en.yaml explains the keys.

language: Português
edition: Versão {version} do catálogo, com dados de {date}.
edition_undated: Versão {version} do catálogo.
credit: "Dados: {credit}."
name: Nome
field: Campo
unlisted: fora da lista
legend: "N/A: a documentação diz que não se aplica. —: a documentação não informa."
legend_unlisted: "†: não aparece mais nas páginas recentes; estes são seus últimos dados."

value: { heading: Valor, not_applicable: N/A, not_stated: não informado, affirmative: sim, negative: não }

pages:
  guide: Guia
  calculator: Calculadora
  tables: Tabelas
  sources: Fontes
  discrepancies: Divergências
  changelog: Histórico

site:
  skip: Ir para o conteúdo
  languages: Idiomas
  menu: Páginas
  contents: Nesta página
  search: Buscar
  no_match: Nada encontrado.
  downloads: "Baixe o catálogo:"

tables:
  lead: Todos os números do catálogo. Cada nome leva às fontes e ao histórico dos seus valores.

sources:
  heading: Fontes
  lead: O que cada página traz para cada valor, e a regra que decidiu. As páginas vão da mais recente à mais antiga.
  rule: Quem decide
  as_of: Dados de {date}.
  added_in: No catálogo desde a {version}.
  aliases: "Outros nomes: {names}."

rule:
  only-source: a única fonte
  unanimous: todas as fontes
  newest: a fonte mais recente
  carried: uma fonte anterior da mesma revisão
  not-carried: nenhuma fonte desta revisão
  override: uma correção declarada
  fact: uma citação do texto
  last-release: a última versão publicada

stance: { stale: defasado, silent: sem valor, unreadable: ilegível, overridden: substituído, repaired: reparado }

discrepancies:
  lead: Os erros e os dados defasados de cada página, em relação à versão {version} do catálogo.
  dated: "Idioma: {locale}. Revisão de {date}."
  undated: "Idioma: {locale}. Sem data."
  clean: Os números e os nomes batem com o catálogo.
  stale: Dados defasados
  damaged: Células que não valem como estão
  printed: Na página
  current: No catálogo
  treatment: Tratamento
  examples: Exemplos que não fecham
  mismatch: “{context}” traz {printed} onde deveria estar {expected}.
  renamed: Outros nomes
  alias: “{printed}” é {name}.
  coverage: Cobertura
  missing: "Faltam nesta página: {names}."
  dropped: "Estão nesta página, mas não nas mais novas: {names}."

changelog:
  lead: Uma versão maior remove um item, ou remove um campo ou muda seu tipo. Uma menor altera ou acrescenta algo. Uma correção só mexe em notas e fontes.
  quiet: Só mudaram notas ou fontes.
  added: "**Incluídos:** {names}."
  removed: "**Removidos:** {names}."
  unlisted: "**Saíram da lista:** {names}."
  relisted: "**Voltaram à lista:** {names}."
  fields_added: "**Campos novos:** {names}."
  fields_removed: "**Campos removidos:** {names}."
  fields_retyped: "**Campos com outro tipo ou outra unidade:** {names}."
  old: Antes
  new: Depois

calculator:
  lead: Descreva seu minuto de pico. O endereço desta página guarda o que você digita, então dá para compartilhar o resultado.
  no_script: A calculadora precisa de JavaScript. O <a href="index.html">guia</a> traz a fórmula e o tamanho de algumas cargas típicas.
  deployment: Tipo de implantação
  more: Gravações em cache, contexto e pesos
  cache_write: Prompt gravado em cache (%)
  cache_ttl: Duração do cache
  context: Contexto
  automatic: Conforme o prompt
  short: Curto
  long: Longo
  output_weight: Seu peso para a saída
  cached_weight: Seu peso para a entrada em cache
  cache_write_weight: Seu peso para a gravação em cache
  normalized: TPM normalizados
  throughput: TPM de entrada por PTU
  raw: PTUs antes de arredondar
  terms: Mínimo / incremento
  carries: Requisições por minuto neste tamanho
  latency: Meta de latência
  as_of: Data dos dados
  comparison: PTUs de que cada modelo precisa para esta carga
  notices:
    invalid: Confira o campo destacado. Digite o número sem separador de milhar; as duas porcentagens de cache somam no máximo 100.
    unknown: Este link cita um modelo ou um tipo de implantação que não está no catálogo. Escolha um da lista.
    too_large: Esta carga passa de qualquer implantação real. Confira os números.
    not_offered: A documentação não traz tamanhos para este modelo neste tipo de implantação.
    needs_weight: A documentação não diz quanto estes tokens pesam neste modelo. Informe seu próprio peso para continuar.
    needs_context: Neste modelo o contexto longo pesa mais, e a documentação não diz onde ele começa. Escolha o contexto.
    long_context: Este prompt pode contar como contexto longo, que fica fora da meta de latência. Ele pode ser desviado ou falhar.
    unlisted: As páginas mais recentes não listam mais este modelo. Confirme se ele ainda é oferecido.
    off_grid: Aqui o mínimo não é múltiplo do incremento, e as ferramentas da Microsoft divergem sobre os tamanhos válidos.
    call_shape: Neste modelo, poucas chamadas grandes custam mais do que muitas pequenas. Meça seu próprio tráfego.
    image: Modelos de imagem seguem outra fórmula, então este número é só uma aproximação.

ptu:
  model: Modelo
  rpm: Requisições por minuto
  prompt: Tokens do prompt
  response: Tokens da resposta
  cache: Prompt lido do cache (%)
  intro: Uma PTU (unidade de throughput provisionado) é uma fatia fixa de capacidade, cobrada por hora, com ou sem uso. Este guia mostra quantas comprar.
  formula:
    heading: A fórmula
    lead: Parta do minuto de pico, não da média do dia. RPM são requisições por minuto, e TPM, tokens por minuto.
    normalize: "**TPM normalizados** = RPM × (prompt × (1 − fração em cache) + prompt × fração em cache × peso do cache + resposta × peso da saída)"
    divide: "**PTUs brutas** = TPM normalizados ÷ TPM de entrada por PTU"
    round: "**PTUs** = as PTUs brutas, arredondadas para cima até um múltiplo do incremento e nunca abaixo do mínimo"
    weights: Antes do GPT-6, a entrada em cache não pesa nada, e o peso da saída é o que consta na tabela de modelos.
    weighted: "Estes modelos têm um peso para cada classe de token, e **neles a entrada em cache não é de graça**: {models}."
    unweighted: "A documentação não informa o peso da saída destes modelos, então meça-o antes de dimensioná-los: {models}."
    off_grid: "Em {models} há um mínimo que não é múltiplo do incremento. As próprias ferramentas da Microsoft divergem sobre os tamanhos válidos; este guia segue a regra acima."
  example:
    heading: Um exemplo resolvido
    plain: Considere o {model} em uma implantação {deployment}, com {rpm} requisições por minuto de {prompt} tokens de entrada e {response} de saída.
    cached: Agora suponha que {cache}% de cada prompt venha do cache.
    normalize: "TPM normalizados: {rpm} × ({fresh} + {response} × {weight}) = {normalized}"
    divide: "PTUs brutas: {normalized} ÷ {throughput} = {raw}"
    round: "De {increment} em {increment}, com mínimo de {minimum}: **{ptu} PTUs**, que atendem {carries} requisições por minuto"
  typical:
    heading: Cargas típicas
    lead: A primeira tabela descreve quatro cargas fictícias. A segunda traz as PTUs de que cada uma precisa em uma implantação Global.
    workload: Carga
    chat: Chat
    search: Busca com contexto
    agent: Agente
    classify: Classificação
  long:
    heading: Contexto longo
    lead: Um prompt longo fica fora da meta de latência. Ele vai para uma implantação de transbordo (spillover), se houver; caso contrário, falha.
    threshold: "Acima de {tokens} tokens de prompt: {models}."
    weighted: Os modelos com pesos próprios aplicam pesos maiores ao contexto longo. A documentação não diz onde ele começa nesses modelos.
  latency:
    heading: Latência
    lead: Uma meta de 99% e 50 TPS quer dizer que 99% das medições passam de 50 tokens de saída por segundo. O jeito de medir muda de uma tabela para outra, por isso compare os modelos com cuidado. Umas usam a mediana de cada 5 minutos; outras, a média de cada minuto ao longo de um mês.
    median: "A mediana vale para: {models}."
    shape: Nos modelos anteriores ao GPT-4o, poucas chamadas grandes consomem mais do que muitas pequenas com o mesmo tamanho médio.
  billing:
    heading: Cobrança e reservas
    text: |-
      Você paga a tarifa horária por cada PTU implantada, haja tráfego ou não, proporcional aos minutos. Se mudar o tamanho, a cobrança muda dali em diante.

      - Uma reserva dá desconto em certo número de PTUs por um mês ou um ano. Ela se aplica por tipo de implantação, região e escopo, nunca por modelo.
      - Reservas Global, Data Zone e Regional não se substituem. Segundo a documentação em inglês, desde junho de 2026 uma Global cobre qualquer região; a página em português, mais antiga, ainda exige a mesma região.
      - O escopo mais restrito vale primeiro: grupo de recursos, assinatura, grupo de gerenciamento e, por fim, compartilhado.
      - A cobertura é apurada hora a hora. O que sobra se perde, e o excedente sai pela tarifa horária: com 200 PTUs reservadas e 250 implantadas, 50 são pagas por hora.
      - Implante primeiro e reserve depois, porque uma reserva não segura capacidade.
      - Excluir uma implantação não cancela a reserva. As implantações de um recurso excluído são cobradas até que ele seja eliminado de vez.
  quota:
    heading: Cota
    text: |-
      A cota de PTUs é concedida por assinatura, região e tipo de implantação, e todos os modelos a dividem. Ela é uma permissão para implantar, não uma promessa de capacidade. Para aumentá-la, preencha o formulário da Microsoft.

      As implantações Standard (pagas por token) têm cota à parte. Ela está sendo unificada por assinatura, modelo e versão no Global Standard, e por zona de dados no Data Zone Standard. Acima da faixa de uso de um modelo, a latência pode oscilar mais.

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
