# The wording of the sizing guide and the calculator in Italian.

pages:
  calculator: Calcolatore

discrepancies:
  examples: Esempi che non tornano
  mismatch: «{context}» riporta {printed} al posto di {expected}.

calculator:
  lead: Descrivi il tuo minuto di punta. L’indirizzo di questa pagina conserva ciò che inserisci, così puoi condividere il risultato.
  no_script: Il calcolatore richiede JavaScript. Nella <a href="index.html">guida</a> trovi la formula e le dimensioni di alcuni carichi tipici.
  deployment: Tipo di distribuzione
  more: Scritture in cache, contesto e pesi
  cache_write: Prompt scritto in cache (%)
  cache_ttl: Durata della cache
  context: Contesto
  automatic: In base al prompt
  short: Breve
  long: Lungo
  output_weight: Il tuo peso per l’output
  cached_weight: Il tuo peso per l’input in cache
  cache_write_weight: Il tuo peso per le scritture in cache
  normalized: TPM normalizzati
  throughput: TPM di input per PTU
  raw: PTU prima dell’arrotondamento
  terms: Minimo / incremento
  carries: Richieste al minuto con questa taglia
  latency: Obiettivo di latenza
  as_of: Data dei dati
  comparison: PTU che servono a ogni modello per questo carico
  notices:
    invalid: Controlla il campo evidenziato. Scrivi il numero senza separatore delle migliaia; le due quote di cache insieme non possono superare 100.
    unknown: Questo link indica un modello o un tipo di distribuzione che non è nel catalogo. Scegline uno dall’elenco.
    too_large: Questo carico supera qualsiasi distribuzione reale. Ricontrolla i numeri.
    not_offered: La documentazione non dà taglie per questo modello con questo tipo di distribuzione.
    needs_weight: La documentazione non dice quanto pesano questi token su questo modello. Inserisci un peso tuo per continuare.
    needs_context: Su questo modello il contesto lungo pesa di più, e la documentazione non dice dove comincia. Scegli il contesto.
    long_context: Questo prompt può contare come contesto lungo, escluso dall’obiettivo di latenza. Può essere dirottato o fallire.
    unlisted: Le pagine più recenti non elencano più questo modello. Verifica che sia ancora offerto.
    off_grid: Qui il minimo non è un multiplo dell’incremento, e gli strumenti di Microsoft non concordano sulle taglie valide.
    call_shape: Su questo modello poche chiamate grandi costano più di molte piccole. Misura il tuo traffico reale.
    image: I modelli per immagini seguono un’altra formula, quindi questo valore è solo indicativo.

ptu:
  model: Modello
  rpm: Richieste al minuto
  prompt: Token del prompt
  response: Token della risposta
  cache: Prompt letto dalla cache (%)
  intro: Una PTU (provisioned throughput unit) è una quota fissa di capacità, che si paga a ore anche quando resta ferma. Questa guida spiega quante acquistarne.
  formula:
    heading: La formula
    lead: Parti dal minuto di punta, non dalla media della giornata. RPM sono le richieste al minuto, TPM i token al minuto.
    normalize: "**TPM normalizzati** = RPM × (prompt × (1 − quota in cache) + prompt × quota in cache × peso della cache + risposta × peso dell’output)"
    divide: "**PTU grezze** = TPM normalizzati ÷ TPM di input per PTU"
    round: "**PTU** = le PTU grezze, arrotondate per eccesso a un multiplo dell’incremento e mai sotto il minimo"
    weights: Prima di GPT-6 l’input in cache non pesa nulla, e il peso dell’output è quello della tabella dei modelli.
    weighted: "Questi modelli hanno un peso per ogni classe di token, e **il loro input in cache non è gratuito**: {models}."
    unweighted: "Per questi modelli la documentazione non dà il peso dell’output, quindi misuralo prima di dimensionarli: {models}."
    off_grid: "Su {models} c’è un minimo che non è multiplo del suo incremento. Gli stessi strumenti di Microsoft non concordano sulle taglie valide; questa guida si attiene alla regola qui sopra."
  example:
    heading: Un esempio svolto
    plain: Prendiamo {model} in una distribuzione {deployment}, con {rpm} richieste al minuto da {prompt} token in ingresso e {response} in uscita.
    cached: Supponiamo ora che il {cache}% di ogni prompt arrivi dalla cache.
    normalize: "TPM normalizzati: {rpm} × ({fresh} + {response} × {weight}) = {normalized}"
    divide: "PTU grezze: {normalized} ÷ {throughput} = {raw}"
    round: "A passi di {increment}, da un minimo di {minimum}: **{ptu} PTU**, sufficienti per {carries} richieste al minuto"
  typical:
    heading: Carichi tipici
    lead: La prima tabella descrive quattro carichi inventati. La seconda dà le PTU che servono a ciascuno in una distribuzione Global.
    workload: Carico
    chat: Chat
    search: Ricerca con contesto
    agent: Agente
    classify: Classificazione
  long:
    heading: Contesto lungo
    lead: Un prompt lungo resta fuori dall’obiettivo di latenza. Passa a una distribuzione di spillover, se ne hai una; altrimenti fallisce.
    threshold: "Oltre {tokens} token di prompt: {models}."
    weighted: I modelli con pesi propri ne applicano di più alti al contesto lungo. La documentazione non dice dove comincia.
  latency:
    heading: Latenza
    lead: Un obiettivo di 99% e 50 TPS significa che il 99% delle misure supera i 50 token di output al secondo. Il modo di misurare cambia da una tabella all’altra, perciò confronta i modelli con prudenza. Alcune usano la mediana su 5 minuti, altre la media di ogni minuto nell’arco di un mese.
    median: "La mediana vale per: {models}."
    shape: Sui modelli precedenti a GPT-4o, poche chiamate grandi consumano più di molte piccole con la stessa dimensione media.
  billing:
    heading: Fatturazione e prenotazioni
    text: |-
      Paghi la tariffa oraria per ogni PTU distribuita, con o senza traffico, in proporzione ai minuti. Se cambi taglia, l’addebito cambia da quel momento.

      - Una prenotazione sconta un certo numero di PTU per un mese o un anno. Si applica per tipo di distribuzione, regione e ambito, mai per modello.
      - Le prenotazioni Global, Data Zone e Regional non sono intercambiabili. Secondo la documentazione inglese, da giugno 2026 una Global copre qualsiasi regione; la pagina portoghese, più vecchia, chiede ancora che la regione coincida.
      - Vale prima l’ambito più ristretto: gruppo di risorse, sottoscrizione, gruppo di gestione e infine condiviso.
      - La copertura si calcola ora per ora. Quella inutilizzata va persa, e l’eccedenza si paga a tariffa oraria: con 200 PTU prenotate e 250 distribuite, 50 sono a ore.
      - Prima distribuisci e poi prenota, perché una prenotazione non mette da parte capacità.
      - Eliminare una distribuzione non annulla la sua prenotazione. Quelle di una risorsa eliminata si pagano finché non la rimuovi definitivamente.
  quota:
    heading: Quota
    text: |-
      La quota di PTU è assegnata per sottoscrizione, regione e tipo di distribuzione, ed è comune a tutti i modelli. È un permesso di distribuire, non una promessa di capacità. Per aumentarla si compila il modulo di Microsoft.

      Le distribuzioni Standard (a consumo di token) hanno una quota a parte. La si sta accorpando per sottoscrizione, modello e versione in Global Standard, e per zona dati in Data Zone Standard. Oltre il livello di utilizzo di un modello, la latenza può farsi più irregolare.
