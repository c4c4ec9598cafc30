# The wording of the sizing guide and the calculator in Spanish.

pages:
  calculator: Calculadora

discrepancies:
  examples: Ejemplos que no cuadran
  mismatch: «{context}» dice {printed} donde debería decir {expected}.

calculator:
  lead: Describe tu minuto de más tráfico. La dirección de esta página guarda lo que escribes, así que puedes compartir el resultado.
  no_script: La calculadora necesita JavaScript. En la <a href="index.html">guía</a> tienes la fórmula y el tamaño de varias cargas típicas.
  deployment: Tipo de implementación
  more: Escrituras en caché, contexto y pesos
  cache_write: Prompt escrito en caché (%)
  cache_ttl: Duración de la caché
  context: Contexto
  automatic: Según el prompt
  short: Corto
  long: Largo
  output_weight: Tu peso para la salida
  cached_weight: Tu peso para la entrada en caché
  cache_write_weight: Tu peso para la escritura en caché
  normalized: TPM normalizados
  throughput: TPM de entrada por PTU
  raw: PTU sin redondear
  terms: Mínimo / incremento
  carries: Solicitudes por minuto con este tamaño
  latency: Objetivo de latencia
  as_of: Fecha de las cifras
  comparison: PTU que necesita cada modelo para esta carga
  notices:
    invalid: Revisa el campo marcado. Escribe el número sin separador de miles; los dos porcentajes de caché no pueden sumar más de 100.
    unknown: Este enlace nombra un modelo o un tipo de implementación que no está en el catálogo. Elige uno de la lista.
    too_large: Esta carga supera cualquier implementación real. Revisa las cifras.
    not_offered: La documentación no da tamaños para este modelo con este tipo de implementación.
    needs_weight: La documentación no dice cuánto pesan estos tokens en este modelo. Indica tu propio peso para continuar.
    needs_context: En este modelo el contexto largo pesa más, y la documentación no dice dónde empieza. Elige el contexto.
    long_context: Este prompt puede contar como contexto largo, que queda fuera del objetivo de latencia. Puede desviarse o fallar.
    unlisted: Este modelo ya no figura en las páginas más recientes. Comprueba que se siga ofreciendo.
    off_grid: Aquí el mínimo no es múltiplo del incremento, y las herramientas de Microsoft discrepan sobre los tamaños válidos.
    call_shape: En este modelo, unas pocas llamadas grandes cuestan más que muchas pequeñas. Mide tu propio tráfico.
    image: Los modelos de imagen siguen otra fórmula, así que esta cifra es solo orientativa.

ptu:
  model: Modelo
  rpm: Solicitudes por minuto
  prompt: Tokens del prompt
  response: Tokens de la respuesta
  cache: Prompt leído de caché (%)
  intro: Una unidad de rendimiento aprovisionado (PTU) es una porción fija de capacidad, que se paga por horas, se use o no. Esta guía explica cuántas conviene comprar.
  formula:
    heading: La fórmula
    lead: Parte del minuto de más tráfico, no de la media del día. RPM son solicitudes por minuto, y TPM, tokens por minuto.
    normalize: "**TPM normalizados** = RPM × (prompt × (1 − fracción en caché) + prompt × fracción en caché × peso de la caché + respuesta × peso de la salida)"
    divide: "**PTU sin redondear** = TPM normalizados ÷ TPM de entrada por PTU"
    round: "**PTU** = el resultado, redondeado al alza a un múltiplo del incremento y nunca por debajo del mínimo"
    weights: Antes de GPT-6, la entrada en caché no pesa nada, y el peso de la salida es el que da la tabla de modelos.
    weighted: "Estos modelos tienen un peso para cada clase de token, y **su entrada en caché no es gratuita**: {models}."
    unweighted: "La documentación no da el peso de la salida de estos modelos, así que mídelo antes de dimensionarlos: {models}."
    off_grid: "En {models} hay un mínimo que no es múltiplo de su incremento. Ni las propias herramientas de Microsoft coinciden en qué tamaños valen; esta guía se atiene a la regla anterior."
  example:
    heading: Un ejemplo paso a paso
    plain: Tomemos {model} en una implementación {deployment}, con {rpm} solicitudes por minuto de {prompt} tokens de entrada y {response} de salida.
    cached: Supongamos ahora que el {cache} % de cada prompt sale de la caché.
    normalize: "TPM normalizados: {rpm} × ({fresh} + {response} × {weight}) = {normalized}"
    divide: "PTU sin redondear: {normalized} ÷ {throughput} = {raw}"
    round: "De {increment} en {increment}, con un mínimo de {minimum}: **{ptu} PTU**, que dan para {carries} solicitudes por minuto"
  typical:
    heading: Cargas típicas
    lead: La primera tabla describe cuatro cargas inventadas. La segunda da las PTU que necesita cada una en una implementación Global.
    workload: Carga
    chat: Chat
    search: Búsqueda con contexto
    agent: Agente
    classify: Clasificación
  long:
    heading: Contexto largo
    lead: Un prompt largo queda fuera del objetivo de latencia. Se desvía a una implementación de desbordamiento (spillover) si la hay y, si no, falla.
    threshold: "Con más de {tokens} tokens de prompt: {models}."
    weighted: Los modelos con pesos propios aplican otros más altos al contexto largo. La documentación no dice dónde empieza en ellos.
  latency:
    heading: Latencia
    lead: Un objetivo del 99 % y 50 TPS significa que el 99 % de las mediciones supera los 50 tokens de salida por segundo. La forma de medir cambia de una tabla a otra, así que compara los modelos con cautela. Unas usan la mediana de cada 5 minutos, y otras, la media de cada minuto durante un mes.
    median: "La mediana se aplica a: {models}."
    shape: En los modelos anteriores a GPT-4o, unas pocas llamadas grandes consumen más que muchas pequeñas del mismo tamaño medio.
  billing:
    heading: Facturación y reservas
    text: |-
      Pagas la tarifa horaria por cada PTU implementada, haya tráfico o no, prorrateada por minutos. Si cambias el tamaño, el cargo cambia desde ese momento.

      - Una reserva rebaja el precio de cierto número de PTU durante un mes o un año. Se aplica por tipo de implementación, región y ámbito, nunca por modelo.
      - Las reservas Global, Data Zone y Regional no son intercambiables. Según la documentación en inglés, desde junio de 2026 una Global cubre cualquier región; la página en portugués, más antigua, aún exige que la región coincida.
      - Primero se aplica el ámbito más estrecho: grupo de recursos, suscripción, grupo de administración y, por último, compartido.
      - La cobertura se liquida hora a hora. Lo que no usas se pierde, y el exceso va a tarifa horaria: con 200 PTU reservadas y 250 implementadas, 50 se pagan por horas.
      - Implementa primero y reserva después, porque una reserva no aparta capacidad.
      - Eliminar una implementación no cancela su reserva. Las de un recurso eliminado se siguen cobrando hasta que lo purgas.
  quota:
    heading: Cuota
    text: |-
      La cuota de PTU se concede por suscripción, región y tipo de implementación, y la comparten todos los modelos. Es un permiso para implementar, no una promesa de capacidad. Para ampliarla hay que rellenar el formulario de Microsoft.

      Las implementaciones Standard (de pago por token) tienen una cuota aparte. Se está agrupando por suscripción, modelo y versión en Global Standard, y por zona de datos en Data Zone Standard. Por encima del nivel de uso de un modelo, la latencia puede ser más irregular.
