// @ts-check
// The last step of sizing, in exact integers. Which figures and weights apply was settled when the page was built.
"use strict";

/**
 * @typedef {{ minimum: string, increment: string, throughput: string }} Terms
 * @typedef {Record<string, string | null>} Weights A weight is null where no page states it.
 * @typedef {{ key: string, name: string, as_of: string | null, latency: string[] | null, cautions: string[],
 *   terms: Record<string, Terms | null>, short: Weights, long: Weights, long_above: string, asks_context: boolean,
 *   needs_output_weight: boolean }} Offer
 * @typedef {{ amounts: Record<string, bigint | null>, deployment: string, ttl: string, context: string }} Workload
 * @typedef {{ ptu: bigint, normalized: bigint, terms: Terms, carries: bigint | null, notices: string[] }} Sizing
 */

// An amount is an integer count of 10^-15, and a product of n amounts is a count of 10^-15n.
const PLACES = 15;
const ONE = 10n ** BigInt(PLACES);
const locale = document.documentElement.lang;

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {{ offers: Offer[], preferred: string, most: Record<string, string>, places: number, most_tpm: string }} */
const data = JSON.parse(element("offers").textContent ?? "");
const form = /** @type {HTMLFormElement} */ (document.querySelector(".calculator form"));
const fields = [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"))];

/** @param {string} digits */
function amount(digits) {
  const [whole, fraction = ""] = digits.split(/[.,]/);
  return BigInt(whole + fraction.padEnd(PLACES, "0"));
}

/**
 * What a field holds: null if it is optional and empty, and undefined if it is no valid amount.
 * @param {HTMLInputElement} field
 */
function readAmount(field) {
  const text = field.value.trim();
  if (text === "" && field.defaultValue === "") return null;
  // 1.000 is one in some languages and a thousand in others, so it is refused rather than guessed.
  const isPlain = new RegExp(`^\\d{1,12}([.,]\\d{1,${data.places}})?$`).test(text) && !/^[1-9]\d{0,2}[.,]\d{3}$/.test(text);
  return isPlain && amount(text) <= amount(data.most[field.name]) ? amount(text) : undefined;
}

/** @returns {Workload | null} */
function readWorkload() {
  const inputs = fields.filter((field) => field.name in data.most);
  const amounts = Object.fromEntries(inputs.map((field) => [field.name, readAmount(field)]));
  if ((amounts.cache ?? 0n) + (amounts["cache-write"] ?? 0n) > 100n * ONE) amounts.cache = undefined;
  inputs.forEach((field) => field.setAttribute("aria-invalid", String(amounts[field.name] === undefined)));
  if (Object.values(amounts).includes(undefined)) return null;
  const valid = /** @type {Record<string, bigint | null>} */ (amounts);
  return { amounts: valid, deployment: form.deployment.value, ttl: form["cache-ttl"].value, context: form.context.value };
}

/**
 * A sizing, or the name of the notice that says why there is none.
 * @param {Offer} offer
 * @param {Workload} workload
 * @returns {Sizing | string}
 */
function size(offer, { amounts, deployment, ttl, context }) {
  const [rpm, prompt, response, cache, written] = ["rpm", "prompt", "response", "cache", "cache-write"].map((name) => amounts[name] ?? 0n);
  const terms = offer.terms[deployment];
  if (!terms) return "not_offered";
  const isAbove = prompt > amount(offer.long_above);
  if (isAbove && offer.asks_context && !context) return "needs_context";
  if (offer.needs_output_weight && amounts["output-weight"] === null) return "needs_weight";
  const isLong = context ? context === "long" : isAbove;
  const stated = isLong ? offer.long : offer.short;
  const whole = 100n * ONE;
  /** @type {[bigint, string | null, bigint | null][]} */
  const classes = [
    [prompt * (whole - cache - written), stated.input, null],
    [prompt * cache, stated.cached, amounts["cached-weight"]],
    [prompt * written, stated[`write_${ttl}`], amounts["cache-write-weight"]],
    [response * whole, stated.output, amounts["output-weight"]],
  ];
  let perRequest = 0n;
  for (const [tokens, weight, given] of classes.filter(([tokens]) => tokens > 0n)) {
    const applied = given ?? (weight === null ? null : amount(weight));
    if (applied === null) return "needs_weight";
    perRequest += (tokens * applied) / 100n;
  }
  const normalized = rpm * perRequest;
  if (normalized > BigInt(data.most_tpm) * ONE ** 4n) return "too_large";
  const [minimum, increment, throughput] = [terms.minimum, terms.increment, terms.throughput].map(BigInt);
  const step = increment * throughput * ONE ** 4n;
  const rounded = ((normalized + step - 1n) / step) * increment;
  const ptu = rounded > minimum ? rounded : minimum;
  const carries = perRequest > 0n ? (ptu * throughput * ONE ** 3n) / perRequest : null;
  const offGrid = minimum % increment === 0n ? [] : ["off_grid"];
  return { ptu, normalized, terms, carries, notices: [...offer.cautions, ...offGrid, ...(isLong || isAbove ? ["long_context"] : [])] };
}

/**
 * Writes a count of 10^-places in the page's language, and keeps the plain digits beside it.
 * @param {string} id
 * @param {bigint} count
 * @param {number} places
 */
function showNumber(id, count, places = 0) {
  const unit = 10n ** BigInt(places);
  const fraction = (count % unit).toString().padStart(places, "0").replace(/0+$/, "");
  const mark = (0.5).toLocaleString(locale)[1];
  element(id).textContent = (count / unit).toLocaleString(locale) + (fraction && mark + fraction);
  element(id).dataset.value = count / unit + (fraction && `.${fraction}`);
}

/**
 * @param {Offer} offer
 * @param {Sizing} sizing
 */
function showSizing(offer, { ptu, normalized, terms, carries }) {
  const perPtu = BigInt(terms.throughput) * ONE ** 4n;
  /** @type {(digits: string) => string} */
  const local = (digits) => Number(digits).toLocaleString(locale);
  showNumber("ptu", ptu);
  showNumber("normalized", normalized, 4 * PLACES);
  showNumber("throughput", BigInt(terms.throughput));
  showNumber("raw", (200n * normalized + perPtu) / (2n * perPtu), 2);
  element("terms").textContent = `${local(terms.minimum)} / ${local(terms.increment)}`;
  element("carries").textContent = carries?.toLocaleString(locale) ?? "—";
  element("latency").textContent = offer.latency ? `${local(offer.latency[0])}% > ${local(offer.latency[1])} TPS` : "—";
  element("as-of").textContent = offer.as_of ?? "—";
}

/** @param {Workload | null} workload */
function showComparison(workload) {
  const listed = data.offers.filter((offer) => !offer.cautions.includes("unlisted"));
  const sized = listed.flatMap((offer) => {
    // A weight that was typed for one model says nothing about the others.
    const unweighted = { ...workload?.amounts, "output-weight": null, "cached-weight": null, "cache-write-weight": null };
    const sizing = workload && size(offer, offer.key === form.model.value ? workload : { ...workload, amounts: unweighted });
    return sizing && typeof sizing !== "string" ? [{ offer, ptu: Number(sizing.ptu) }] : [];
  });
  sized.sort((one, other) => one.ptu - other.ptu);
  const bars = sized.map(({ offer, ptu }) => {
    const [item, name, track, bar, figure] = ["li", "span", "span", "i", "b"].map((tag) => document.createElement(tag));
    name.textContent = offer.name;
    bar.style.width = `${(100 * ptu) / sized[sized.length - 1].ptu}%`;
    figure.textContent = ptu.toLocaleString(locale);
    item.classList.toggle("chosen", offer.key === form.model.value);
    track.append(bar);
    item.append(name, figure, track);
    return item;
  });
  element("comparison").replaceChildren(...bars);
  element("comparison").parentElement?.toggleAttribute("hidden", bars.length === 0);
}

function update() {
  const offer = data.offers.find((offer) => offer.key === form.model.value);
  const workload = readWorkload();
  const sizing = offer && workload && form.deployment.value ? size(offer, workload) : offer && !workload ? "invalid" : "unknown";
  const isRefused = typeof sizing === "string";
  element("answer").hidden = isRefused;
  if (offer && !isRefused) showSizing(offer, sizing);
  for (const notice of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-notice]"))) {
    notice.hidden = !(isRefused ? [sizing] : sizing.notices).includes(notice.dataset.notice ?? "");
  }
  if (sizing === "needs_weight" || sizing === "needs_context") form.querySelector("details")?.setAttribute("open", "");
  showComparison(workload);
}

// The state is in the fragment, which can change without a reload even on a page opened from a file.
function saveState() {
  const changed = fields.filter((field) => field.value !== "" && (field.value !== field.defaultValue || !field.closest("details")));
  const fragment = `#${new URLSearchParams(changed.map((field) => [field.name, field.value]))}`;
  history.replaceState(null, "", fragment);
  document.querySelectorAll(".languages a").forEach((link) => (/** @type {HTMLAnchorElement} */ (link).hash = fragment));
}

function loadState() {
  const state = new URLSearchParams(location.hash.slice(1));
  if (location.hash.includes("=") || !location.hash || !element("ptu").textContent) {
    form.reset();
    fields.forEach((field) => (field.value = state.get(field.name) ?? field.value));
    if (fields.some((field) => field.closest("details") && state.has(field.name))) form.querySelector("details")?.setAttribute("open", "");
    if (state.has("model") && form.model.value) saveState();
  }
  update();
}

form.model.append(...data.offers.map(({ key, name }) => new Option(name, key, key === data.preferred)));
form.addEventListener("input", () => {
  saveState();
  update();
});
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", loadState);
document.querySelector(".calculator")?.removeAttribute("hidden");
loadState();
