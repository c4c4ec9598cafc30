# Words that belong to a language. A project adds its own under `words:` in vocabulary.yaml.
# Case, accents, spaces and hyphens do not count, except that the case of a symbol (M, Mb) does.

not_applicable: [NA, N/A, N.A, N/D, ND, N.D, n/v, n.v.t, k.A, s/o, not applicable, not available, not supported, unavailable,
  no aplicable, no aplica, no disponible, no procede, non applicabile, non disponibile, não aplicável, não se aplica,
  não disponível, indisponível, non applicable, non disponible, sans objet, nicht zutreffend, nicht verfügbar, entfällt,
  niet van toepassing, saknas, ej tillämpligt, 該当なし, 使用不可, 不适用]
see: [see, refer to, ver, vea, véase, consulte, consultar, consulta, vedi, vedere, consultare, veja, confira, voir, consultez,
  siehe, zie, 参照, 请参阅]
total: [total, totals, grand total, subtotal, sum, totale, totales, totais, soma, suma, somme, Summe, Gesamt, totaal, 合計, 合计]
# A word that is also not_applicable is an answer only in a yes/no field.
yes: ["yes", "true", "y", supported, available, ✅, ✓, ✔, ☑, sí, sim, oui, ja, verdadero, vero, verdadeiro, vrai, wahr, はい, 是]
no: ["no", "false", "n", ❌, ✗, ✘, não, non, nein, nee, nej, falso, faux, falsch, いいえ, 否,
  not supported, unsupported, not available, unavailable, no disponible, non disponibile, não disponível, indisponível,
  non disponible, nicht verfügbar, 使用不可]

scales:
  100: [hundred]
  1000: [k, K, thousand, mil, mila, mille, tausend, Tsd, tusen, duizend, 千]
  10000: [万, 萬, 만]
  1000000: [M, million, millions, millón, millones, milione, milioni, mln, milhão, milhões, Mio, Millionen, miljon, miljoner,
    miljoen, 百万]
  100000000: [億, 亿]
  1000000000: [billion, billions, bn, mil millones, miliardo, miliardi, bilhão, bilhões, mil milhões, milliard, milliards,
    Milliarde, Milliarden, Mrd, miljard, miljarder]
  1000000000000: [trillion, billion, billón, billones, Billionen, trilhão, trilhões, 兆]

units:
  "%": [percent, por ciento, per cento, por cento, pour cent, Prozent, procent]
  B: [byte, bytes, octet, octets, バイト]
  KB: [kB, Ko, kilobyte, kilobytes, kilooctets]
  MB: [Mo, megabyte, megabytes, mégaoctets]
  GB: [Go, gigabyte, gigabytes, gigaoctets]
  TB: [To, terabyte, terabytes, téraoctets]
  PB: [Po, petabyte, petabytes]
  KiB: [Kio]
  MiB: [Mio]
  GiB: [Gio]
  TiB: [Tio]
  Mb: [Mbit, megabit, megabits]
  Gb: [Gbit, gigabit, gigabits]
  Kbps: [kbps, kbit/s, kbits/s, Kb/s, kb/s]
  Mbps: [Mbit/s, Mbits/s, Mb/s]
  Gbps: [Gbit/s, Gbits/s, Gb/s]
  KBps: [KB/s, kB/s, Ko/s, KB/sec, KB/seg]
  MBps: [MB/s, Mo/s, MB/sec, MB/seg, MB/sek]
  GBps: [GB/s, Go/s, GB/sec, GB/seg]
  Hz: [hertz]
  kHz: []
  MHz: []
  GHz: []
  ms: [millisecond, milliseconds, msec, milisegundo, milisegundos, millisecondo, millisecondi, milissegundo, milissegundos,
    milliseconde, millisecondes, Millisekunden, millisekunder, ミリ秒]
  s: [sec, secs, seg, sek, second, seconds, segundo, segundos, secondo, secondi, seconde, secondes, Sekunde, Sekunden, sekund,
    sekunder, seconden, 秒]
  min: [mins, mn, minute, minutes, minuto, minutos, minuti, Minuten, minut, minuter, minuut, 分, 分钟]
  h: [hr, hrs, hour, hours, hora, horas, ora, ore, heure, heures, Stunde, Stunden, Std, timme, timmar, uur, 時間, 小时]
  days: [day, día, días, giorno, giorni, gg, jour, jours, Tag, Tage, Tagen, dag, dagar, dagen, 日, 天]
  weeks: [week, semana, semanas, settimana, settimane, semaine, semaines, Woche, Wochen, vecka, veckor, weken, 週間, 周]
  months: [month, mes, meses, mese, mesi, mois, Monat, Monate, Monaten, månad, månader, maand, maanden, か月, ヶ月, 个月]
  years: [year, año, años, anno, anni, an, ans, année, années, Jahr, Jahre, Jahren, år, jaar]
  USD: [$]
  EUR: [€]
  GBP: [£]

numbers:
  0: [zero, cero, "null", noll, nul]
  1: [one, once, single, first, un, uno, una, um, uma, une, ein, eine, einen, einer, eins, en, ett, een, único, única, singolo,
    singola, primer, primero, primera, primo, prima, primeiro, primeira, premier, première, erste, första, 一]
  2: [two, twice, double, dual, both, second, dos, due, dois, duas, deux, zwei, två, twee, doble, doppio, duplo, segundo, segunda,
    secondo, seconda, deuxième, zweite, andra, 二]
  3: [three, third, tres, tre, trois, drei, drie, tercer, tercero, tercera, terzo, terza, terceiro, terceira, troisième, 三]
  4: [four, fourth, quad, cuatro, quattro, quatro, quatre, vier, fyra, cuarto, quarto, 四]
  5: [five, fifth, cinco, cinque, cinq, fünf, fem, vijf, quinto, 五]
  6: [six, seis, sei, sechs, sex, zes, 六]
  7: [seven, siete, sette, sete, sept, sieben, sju, zeven, 七]
  8: [eight, ocho, otto, oito, huit, acht, åtta, 八]
  9: [nine, nueve, nove, neuf, neun, nio, negen, 九]
  10: [ten, diez, dieci, dez, dix, zehn, tio, tien, 十]
  11: [eleven, once, undici, onze, elf, elva]
  12: [twelve, doce, dodici, doze, douze, zwölf, tolv, twaalf]
  14: [fourteen, catorce, quattordici, catorze, quatorze, vierzehn]
  15: [fifteen, quince, quindici, quinze, fünfzehn, femton]
  20: [twenty, veinte, venti, vinte, vingt, zwanzig, tjugo]
  30: [thirty, treinta, trenta, trinta, trente, dreißig, trettio]
  50: [fifty, cincuenta, cinquanta, cinquenta, cinquante, fünfzig]
  60: [sixty, sesenta, sessanta, sessenta, soixante, sechzig]
  100: [hundred, cien, cento, cem, cent, hundert, hundra]
  1000: [thousand, mil, mille, tausend, tusen]

months:
  1: [January, Jan, enero, ene, gennaio, gen, janeiro, janvier, janv, Januar, januari]
  2: [February, Feb, febrero, febbraio, fevereiro, fev, février, févr, Februar, februari]
  3: [March, Mar, marzo, março, mars, März, maart]
  4: [April, Apr, abril, abr, aprile, avril, avr]
  5: [May, mayo, maggio, mag, maio, mai, maj, mei]
  6: [June, Jun, junio, giugno, giu, junho, juin, Juni]
  7: [July, Jul, julio, luglio, lug, julho, juillet, juil, Juli]
  8: [August, Aug, agosto, ago, août, augusti, augustus]
  9: [September, Sep, Sept, septiembre, settembre, set, setembro, septembre]
  10: [October, Oct, octubre, ottobre, ott, outubro, out, octobre, Oktober, Okt]
  11: [November, Nov, noviembre, novembre, novembro]
  12: [December, Dec, diciembre, dic, dicembre, dezembro, dez, décembre, Dezember]
