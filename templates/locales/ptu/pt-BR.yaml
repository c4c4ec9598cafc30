# The wording of the sizing guide and the calculator in Brazilian Portuguese.

pages:
  calculator: Calculadora

discrepancies:
  examples: Exemplos que não fecham
  mismatch: “{context}” traz {printed} onde deveria estar {expected}.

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
