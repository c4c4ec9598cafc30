// @ts-check
// The calculator. One state gives the address, the form and the result. The arithmetic is that of
// `cotejo size`, in exact integers; which figures apply was settled when the page was built.
"use strict";

/**
 * @typedef {object} Offer One model.
 * @property {string} key
 * @property {string} name
 * @property {string[]} aliases
 * @property {string | null} as_of
 * @property {string[] | null} latency The share of requests, and their tokens per second.
 * @property {string[]} cautions
 * @property {Record<string, Terms | null>} terms By deployment type.
 * @property {Record<string, string[]> | null} regions Null if the region page lacks the model.
 * @property {Record<string, string | null>} short A weight is null where no page states it.
 * @property {Record<string, string | null>} long
 * @property {string} long_above
 * @property {boolean} asks_context
 * @property {boolean} is_image_model
 *
 * @typedef {{ minimum: string, increment: string, throughput: string }} Terms
 * @typedef {Map<string, string>} State Each field's text, with numbers as the address writes them.
 * @typedef {{ text: string, field?: string }} Message
 * @typedef {{ name: string, tokens: bigint, weight: bigint, isGiven: boolean }} TokenClass
 * @typedef {{ terms: Terms, classes: TokenClass[], perRequest: bigint, rpm: bigint,
 *   normalized: bigint, ptu: bigint, notices: Message[] }} Sizing
 * @typedef {{ reason: string, message: Message }} Refusal
 * @typedef {HTMLInputElement | HTMLSelectElement} Field
 */

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @type {{ offers: Offer[], preferred: string, most: Record<string, string>, places: number,
 *   most_tpm: string, regions: string[], azure_types: Record<string, string> }}
 */
const data = Reflect.get(window, "offers");
const wording = JSON.parse(element("wording").textContent ?? "");
const locale = document.documentElement.lang;

const form = /** @type {HTMLFormElement} */ (document.querySelector(".calculator form"));
const fields = [.../** @type {NodeListOf<Field>} */ (form.querySelectorAll("[name]"))];

/** @type {Record<string, string>} */
const DEPLOYMENTS = { global: "Global", "data-zone": "Data Zone", regional: "Regional" };
const TEXT_FIELDS = ["response"];
const IMAGE_FIELDS = ["image-input", "image-output", "image-input-weight", "image-output-weight"];
/** What is said of one model says nothing about the next. */
const MODEL_FIELDS = /weight$|^context$/;

/**
 * The message at a key of `calculator.notices`, with its slots filled.
 * @type {(key: string, slots?: Record<string, string>) => string}
 */
const say = (key, slots = {}) => fill(wording.notices[key], slots);

/** @type {(text: string, slots: Record<string, string>) => string} */
const fill = (text, slots) => text.replace(/\{(\w+)\}/g, (whole, slot) => slots[slot] ?? whole);

/** @type {(items: string[]) => string} */
const listed = (items) => new Intl.ListFormat(locale).format(items);

// Numbers. An amount is a count of 10^-48, which holds any product of the inputs exactly.

const PLACES = 48;
const ONE = 10n ** BigInt(PLACES);

/** @type {(one: bigint, other: bigint) => bigint} */
const times = (one, other) => (one * other) / ONE;

const MARKS = new Intl.NumberFormat(locale, { numberingSystem: "latn" }).formatToParts(1234567.5);
const POINT = MARKS.find(({ type }) => type === "decimal")?.value ?? ".";
const GROUP = MARKS.find(({ type }) => type === "group")?.value.trim() || " ";

/** Digits with at most a decimal mark. */
const PLAIN = /^\d+([.,]\d+)?$/;
/** A thousand in some languages, and one in others. */
const AMBIGUOUS = /^[1-9]\d{0,2}[.,]\d{3}$/;

/** @param {string} digits Plain digits. */
function amount(digits) {
  const [whole, fraction = ""] = digits.split(/[.,]/);
  return BigInt(whole + fraction.slice(0, PLACES).padEnd(PLACES, "0"));
}

/** @param {bigint} number */
function plainDigits(number) {
  const fraction = (number % ONE).toString().padStart(PLACES, "0").replace(/0+$/, "");
  return fraction ? `${number / ONE}.${fraction}` : `${number / ONE}`;
}

/** @param {bigint} number */
function inPageLanguage(number) {
  const [whole, fraction] = plainDigits(number).split(".");
  const grouped = BigInt(whole).toLocaleString(locale, { numberingSystem: "latn" });
  return fraction ? grouped + POINT + fraction : grouped;
}

/**
 * What a reader typed, as the address writes it. A text that is no number of the page's language
 * stays as it is, to be read if it has one meaning and refused if not.
 * @type {(name: string, typed: string) => string}
 */
function fromTyped(name, typed) {
  const text = typed.normalize("NFKC").trim();
  const bare = data.most[name] === "100" ? text.replace(/\s*%$/, "") : text;
  const [whole, fraction = "0", surplus] = bare.split(POINT);

  const groups = whole.split(whole.includes(" ") ? " " : GROUP);
  const isWhole = /^(\d+|[1-9]\d{0,2}( \d{2,3})* \d{3})$/.test(groups.join(" "));
  if (!isWhole || !/^\d{1,40}$/.test(fraction) || surplus !== undefined) return bare;

  const digits = plainDigits(amount(`${groups.join("")}.${fraction}`));
  return AMBIGUOUS.test(digits) ? `${digits}0` : digits;
}

/**
 * Why a text is no amount of its field, if it is none.
 * @type {(name: string, text: string) => string | null}
 */
function faultOfAmount(name, text) {
  const most = amount(data.most[name]);
  if (text === "") return name.endsWith("weight") ? null : say("empty");
  if (/^[-−]\s*\d/.test(text)) return say("negative");
  if (AMBIGUOUS.test(text)) return say("ambiguous", { text });
  if (!PLAIN.test(text)) return say("invalid", { example: inPageLanguage(amount("12500.5")) });
  if (amount(text) > most) return say("too_much", { most: inPageLanguage(most) });

  const places = text.split(/[.,]/)[1]?.replace(/0+$/, "").length ?? 0;
  return places > data.places ? say("too_fine", { places: String(data.places) }) : null;
}

// The state.

/** @type {(text: string) => string} */
const folded = (text) => text.toLowerCase().replace(/[\s\p{Pd}]/gu, "");

/** @type {(state: State) => Offer | undefined} */
const offerOf = (state) => data.offers.find(({ key }) => key === state.get("model"));

/**
 * The fields that a model's form starts with. Any other is hidden unless it is set.
 * @param {Offer | undefined} offer
 */
function startingState(offer) {
  const foreign = offer?.is_image_model ? TEXT_FIELDS : IMAGE_FIELDS;
  const own = fields.filter(({ name }) => !foreign.includes(name));
  return new Map(own.map((field) => [field.name, field.dataset.start ?? ""]));
}

/** @type {(address: string) => State} */
function stateOfAddress(address) {
  const { hash } = new URL(address);
  const given = new Map(new URLSearchParams(hash.includes("=") ? hash.slice(1) : ""));

  const model = given.get("model");
  const isWanted = (/** @type {Offer} */ { key, name, aliases }) =>
    [key, name, ...aliases].some((own) => folded(own) === folded(model ?? data.preferred));
  const offer = data.offers.find(isWanted) ?? (model === undefined ? data.offers[0] : undefined);

  const state = new Map([...startingState(offer), ...given]);
  const deployment = state.get("deployment") ?? "";
  state.set("model", offer?.key ?? model ?? "");
  state.set("deployment", data.azure_types[deployment] ?? deployment);
  state.set("region", folded(state.get("region") ?? ""));
  return state;
}

/** @param {State} state */
function addressOf(state) {
  const isImplied = (/** @type {string[]} */ [name, text]) => {
    const field = fields.find((field) => field.name === name);
    const isOptional = field?.closest("details") || name === "region";
    return isOptional && text === (field?.dataset.start ?? "");
  };
  return `#${new URLSearchParams([...state].filter((entry) => !isImplied(entry)))}`;
}

/**
 * The state after the reader has changed one field.
 * @type {(before: State, field: Field) => State}
 */
function stateAfter(before, { name, value }) {
  // A name in the address that is no field has had its message, and goes with the first change.
  const state = new Map([...before].filter(([name]) => fields.some((own) => own.name === name)));
  state.set(name, name in data.most ? fromTyped(name, value) : value);
  if (name !== "model") return state;

  const next = startingState(offerOf(state));
  for (const [name, text] of state) {
    if (next.has(name) && !MODEL_FIELDS.test(name)) next.set(name, text);
  }
  return next;
}

/**
 * What is wrong with the fields, whatever the model.
 * @param {State} state
 */
function faultsOf(state) {
  /** @type {Record<string, string[]>} */
  const choices = {
    model: data.offers.map(({ key }) => key),
    deployment: Object.keys(DEPLOYMENTS),
    "cache-ttl": ["30m", "12h"],
    context: ["", "short", "long"],
  };

  /** @type {Message[]} */
  const faults = [];
  for (const [field, text] of state) {
    if (!fields.some(({ name }) => name === field)) {
      faults.push({ text: say("unknown_field", { text: field }) });
    } else if (field in choices && !choices[field].includes(text)) {
      faults.push({ field, text: say("unknown", { text }) });
    } else if (field in data.most) {
      const fault = faultOfAmount(field, text);
      if (fault) faults.push({ field, text: fault });
    }
  }

  const cached = () => amountIn(state, "cache") + amountIn(state, "cache-write");
  if (faults.length === 0 && cached() > 100n * ONE) {
    faults.push(...["cache", "cache-write"].map((field) => ({ field, text: say("cache_total") })));
  }
  return faults;
}

/** @type {(state: State, name: string) => bigint} */
const amountIn = (state, name) => amount(state.get(name) || "0");

// Sizing.

/** @type {(reason: string, field: string, slots?: Record<string, string>) => Refusal} */
function refusal(reason, field, slots) {
  return { reason, message: { field, text: say(reason, slots) } };
}

/**
 * Sizes a state that has no fault.
 * @type {(offer: Offer, state: State) => Sizing | Refusal}
 */
function size(offer, state) {
  const terms = offer.terms[state.get("deployment") ?? ""];
  if (!terms) {
    const types = Object.keys(DEPLOYMENTS).filter((type) => offer.terms[type]);
    const others = listed(types.map((type) => DEPLOYMENTS[type]));
    if (!others) return refusal("no_sizes", "model", { model: offer.name });
    return refusal("not_offered", "deployment", { model: offer.name, others });
  }

  const classes = misfit(offer, state) ?? weigh(offer, state);
  if ("reason" in classes) return classes;

  const rpm = amountIn(state, "rpm");
  const perRequest = classes.reduce((sum, { tokens, weight }) => sum + times(tokens, weight), 0n);
  const normalized = times(rpm, perRequest);
  if (normalized > amount(data.most_tpm)) return refusal("too_large", "rpm");

  const [minimum, increment] = [BigInt(terms.minimum), BigInt(terms.increment)];
  const perStep = increment * amount(terms.throughput);
  const rounded = ((normalized + perStep - 1n) / perStep) * increment;
  const ptu = rounded > minimum ? rounded : minimum;
  const notices = noticesOf(offer, state, terms);
  return { terms, classes, perRequest, rpm, normalized, ptu, notices };
}

/** @type {(state: State) => boolean} */
const hasImages = (state) => amountIn(state, "image-input") + amountIn(state, "image-output") > 0n;

/** @type {(offer: Offer, state: State) => boolean} */
const isLargePrompt = (offer, state) => amountIn(state, "prompt") > amount(offer.long_above);

/**
 * Why the model cannot take the workload in that region, if it cannot.
 * @type {(offer: Offer, state: State) => Refusal | null}
 */
function misfit(offer, state) {
  const model = offer.name;
  const region = state.get("region");
  const offered = offer.regions?.[state.get("deployment") ?? ""];
  if (region && offered && !offered.includes(region)) {
    const reason = offered.length > 0 ? "not_in_region" : "in_no_region";
    return refusal(reason, "region", { model, region, regions: listed(offered) });
  }

  if (!offer.is_image_model && hasImages(state)) {
    const field = amountIn(state, "image-output") > 0n ? "image-output" : "image-input";
    return refusal("text_model", field, { model });
  }
  const isText = !hasImages(state) || amountIn(state, "response") > 0n;
  if (offer.is_image_model && isText && !state.get("output-weight")) {
    return refusal("image_model", hasImages(state) ? "response" : "image-output", { model });
  }

  if (isLargePrompt(offer, state) && offer.asks_context && !state.get("context")) {
    return refusal("needs_context", "context");
  }
  return null;
}

/**
 * Each class of token that a request has, with its weight.
 * @type {(offer: Offer, state: State) => TokenClass[] | Refusal}
 */
function weigh(offer, state) {
  const context = state.get("context") || (isLargePrompt(offer, state) ? "long" : "short");
  const stated = context === "long" ? offer.long : offer.short;

  const prompt = amountIn(state, "prompt");
  const cached = times(prompt, amountIn(state, "cache")) / 100n;
  const written = times(prompt, amountIn(state, "cache-write")) / 100n;
  const unweighed = [
    { name: "input", tokens: prompt - cached - written, key: "input" },
    { name: "cached", tokens: cached, key: "cached" },
    { name: "cache-write", tokens: written, key: `write_${state.get("cache-ttl")}` },
    { name: "output", tokens: amountIn(state, "response"), key: "output" },
    { name: "image-input", tokens: amountIn(state, "image-input"), key: "image_input" },
    { name: "image-output", tokens: amountIn(state, "image-output"), key: "image_output" },
  ];

  const classes = [];
  for (const { name, tokens, key } of unweighed.filter(({ tokens }) => tokens > 0n)) {
    const given = state.get(`${name}-weight`);
    const weight = given || stated[key];
    if (!weight) {
      const slots = { model: offer.name, class: wording.classes[name] };
      if (name === "input") return refusal("no_weights", "model", slots);
      return refusal("needs_weight", `${name}-weight`, slots);
    }
    classes.push({ name, tokens, weight: amount(weight), isGiven: Boolean(given) });
  }
  return classes;
}

/** @type {(offer: Offer, state: State, terms: Terms) => Message[]} */
function noticesOf(offer, state, terms) {
  const keys = [...offer.cautions];
  const region = state.get("region") ?? "";
  if (region && !offer.regions) keys.push("unknown_region");
  if (BigInt(terms.minimum) % BigInt(terms.increment) !== 0n) keys.push("off_grid");
  if (state.get("context") === "long" || isLargePrompt(offer, state)) keys.push("long_context");
  if (offer.is_image_model && !hasImages(state)) keys.push("image");

  const DAY = 24 * 60 * 60 * 1000;
  if (offer.as_of && Date.now() - Date.parse(offer.as_of) > 91 * DAY) keys.push("old_figures");
  return keys.map((key) => ({ text: say(key, { model: offer.name, region }) }));
}

// The page.

/** @type {(tag: string, text?: string, className?: string) => HTMLElement} */
function make(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** @type {(state: State, messages: Message[]) => void} */
function showForm(state, messages) {
  for (const field of fields) {
    const text = state.get(field.name) ?? "";
    if (field instanceof HTMLSelectElement) {
      showChoice(field, text);
    } else if (field !== document.activeElement || fromTyped(field.name, field.value) !== text) {
      const isNumber = text !== "" && !faultOfAmount(field.name, text);
      field.value = isNumber ? inPageLanguage(amount(text)) : text;
    }

    const fault = messages.find((message) => message.field === field.name);
    field.setAttribute("aria-invalid", String(Boolean(fault)));
    element(`${field.name}-fault`).textContent = fault?.text ?? "";
    field.closest(".field")?.toggleAttribute("hidden", !state.has(field.name) && !fault);
    if (fault) field.closest("details")?.setAttribute("open", "");
  }
}

/**
 * A list shows what the address says, even if that is none of its choices.
 * @type {(list: HTMLSelectElement, text: string) => void}
 */
function showChoice(list, text) {
  list.querySelector(".stray")?.remove();
  if (![...list.options].some(({ value }) => value === text)) {
    list.append(Object.assign(new Option(text, text), { className: "stray" }));
  }
  list.value = text;
}

/** @type {(id: string, number: bigint) => void} */
function showNumber(id, number) {
  element(id).textContent = inPageLanguage(number);
  element(id).dataset.value = plainDigits(number);
}

/** @type {(offer: Offer, sizing: Sizing) => void} */
function showSizing(offer, { terms, classes, perRequest, rpm, normalized, ptu }) {
  const rows = classes.map(({ name, tokens, weight, isGiven }) => {
    const row = make("div");
    const label = wording.classes[name] + (isGiven ? ` (${wording.given})` : "");
    const product = `${inPageLanguage(tokens)} × ${inPageLanguage(weight)}`;
    row.append(make("dt", label), make("dd", product));
    return row;
  });
  element("classes").replaceChildren(...rows);

  const throughput = amount(terms.throughput);
  const hundredths = (200n * normalized + throughput) / (2n * throughput);
  showNumber("ptu", ptu * ONE);
  showNumber("per-request", perRequest);
  showNumber("rpm-used", rpm);
  showNumber("normalized", normalized);
  showNumber("throughput", throughput);
  showNumber("raw", (hundredths * ONE) / 100n);

  const local = (/** @type {string} */ digits) => inPageLanguage(amount(digits));
  const day = new Intl.DateTimeFormat(locale, { dateStyle: "long", timeZone: "UTC" });
  const [share, speed] = offer.latency?.map(local) ?? [];
  const carries = perRequest > 0n ? inPageLanguage(((ptu * throughput) / perRequest) * ONE) : "—";
  element("terms").textContent = `${local(terms.minimum)} / ${local(terms.increment)}`;
  element("carries").textContent = carries;
  element("latency").textContent = share ? `${share}% > ${speed} TPS` : "—";
  element("as-of").textContent = offer.as_of ? day.format(new Date(offer.as_of)) : "—";
}

/**
 * The size of every listed model, and which have none and why.
 * @param {State} state
 */
function showRanking(state) {
  const withoutWeights = new Map([...state].filter(([name]) => !name.endsWith("weight")));
  /** @type {{ name: string, ptu: number, isChosen: boolean }[]} */
  const sized = [];
  /** @type {Map<string, string[]>} */
  const leftOut = new Map();

  for (const offer of data.offers) {
    const isChosen = offer === offerOf(state);
    const outcome = size(offer, isChosen ? state : withoutWeights);
    if (offer.cautions.includes("unlisted") && !isChosen) continue;

    if ("reason" in outcome) {
      const why = wording.left_out[outcome.reason];
      leftOut.set(why, [...(leftOut.get(why) ?? []), offer.name]);
    } else {
      sized.push({ name: offer.name, ptu: Number(outcome.ptu), isChosen });
    }
  }

  sized.sort((one, other) => one.ptu - other.ptu);
  const bars = sized.map(({ name, ptu, isChosen }) => {
    const [item, track, bar] = [make("li", "", isChosen ? "chosen" : ""), make("span"), make("i")];
    bar.style.width = `${(100 * ptu) / sized[sized.length - 1].ptu}%`;
    track.append(bar);
    item.append(make("span", name), make("b", ptu.toLocaleString(locale)), track);
    return item;
  });
  element("comparison").replaceChildren(...bars);

  const reasons = [...leftOut].map(([why, names]) => {
    const details = make("details");
    const summary = fill(wording.left_out.count, { count: String(names.length), why });
    details.append(make("summary", summary), make("p", listed(names), "aside"));
    return details;
  });
  element("left-out").replaceChildren(...reasons);
}

/** @param {State} state */
function show(state) {
  const offer = offerOf(state);
  const faults = faultsOf(state);
  const outcome = offer && faults.length === 0 ? size(offer, state) : null;
  const sizing = outcome && "ptu" in outcome ? outcome : null;
  const refusals = outcome && "reason" in outcome ? [outcome.message] : faults;

  showForm(state, refusals);
  element("answer").hidden = !sizing;
  if (offer && sizing) showSizing(offer, sizing);
  element("glance").textContent = sizing ? `${element("ptu").textContent} PTU` : wording.no_size;

  const messages = (sizing?.notices ?? refusals).map(({ field, text }) => {
    const label = field && document.querySelector(`label[for="${field}"]`)?.textContent;
    return make("p", label ? `${label}: ${text}` : text, "notice");
  });
  element("notices").replaceChildren(...messages);

  element("ranking").hidden = !outcome;
  if (outcome) showRanking(state);

  // The fragment can change without a reload, even on a page opened from a file.
  history.replaceState(null, "", addressOf(state));
}

function start() {
  form.model.append(...data.offers.map(({ key, name }) => new Option(name, key)));
  form.region.append(...data.regions.map((region) => new Option(region, region)));
  document.querySelector(".calculator")?.removeAttribute("hidden");

  let state = stateOfAddress(location.href);
  form.addEventListener("input", ({ target }) => {
    state = stateAfter(state, /** @type {Field} */ (target));
    show(state);
  });
  addEventListener("hashchange", ({ newURL }) => {
    state = stateOfAddress(newURL);
    show(state);
  });
  form.addEventListener("submit", (event) => event.preventDefault());

  // Coming back, a browser may refill the form from its own memory.
  addEventListener("pageshow", () => show(state));
  show(state);
}

start();
