// @ts-check
// Search, filters and order. The address is the only state: each control writes to it, and `show`
// draws the page from it. Without this script the page shows everything, in the order of the names.
//
//   ?q=crate                 the search
//   &classes.zone=north      a filter: COLLECTION.FIELD=VALUE
//   &order-classes=-price    a collection's order: a field, after a minus to descend
"use strict";

const ORDER = "order-";

/** Names of fields are in lower case, so none is taken for the column of names. */
const NAME_COLUMN = "Name";

/** @typedef {[anchor: string, tables: number, sources: number, names: string[]]} Entity */

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) => [
  .../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector)),
];

const [searchBox] = all(".search");
const searchInput = /** @type {HTMLInputElement} */ (searchBox.querySelector("input"));
const searchStatus = /** @type {HTMLOutputElement} */ (searchBox.querySelector("output"));
const [pager] = all(".pager");
const collator = new Intl.Collator(document.documentElement.lang.replace("_", "-"), {
  numeric: true,
});

/** Case, accents, spaces and every kind of hyphen do not count. @param {string} text */
function fold(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f\s\p{Pd}\p{Cf}\u2212]/gu, "").toLowerCase();
}

/** @type {(folded: string, words: string[]) => boolean} */
const matches = (folded, words) => words.every((word) => folded.includes(word));

/** One of the sentences that the page carries for this script. */
function say(/** @type {string} */ key, name = "") {
  return (searchStatus.dataset[key] ?? "").replace("{name}", () => name);
}

/** Sets one parameter of the address, or with no value removes it. */
function choose(/** @type {string} */ name, /** @type {string} */ value) {
  const address = new URL(location.href);
  if (value) {
    address.searchParams.set(name, value);
  } else {
    address.searchParams.delete(name);
  }
  history.replaceState({}, "", address);
  show();
}

/** Puts a message right after an element, or with no message takes it away. */
function complain(/** @type {Element} */ element, /** @type {string} */ message) {
  if (element.nextElementSibling?.matches("[role=alert]")) {
    element.nextElementSibling.remove();
  }
  if (message) {
    const notice = document.createElement("p");
    Object.assign(notice, { className: "notice", role: "alert", textContent: message });
    element.after(notice);
  }
}

/** One collection on the page: its rows or entities, its filters and its chart. */
class Collection {
  /** @param {HTMLElement} section */
  constructor(section) {
    this.section = section;
    this.bars = all(".bars [data-search]", section);
    this.selects = [...section.querySelectorAll("select")];
    this.headers = all("[data-sortable] thead th", section);
    this.items = all("[data-search]:not(.bars *)", section).map((element) => {
      const texts = all("td.text", element).map((cell) => cell.textContent);
      return { element, folded: fold([element.dataset.search, ...texts].join("/")) };
    });
    this.order = "";

    all(".filters", section).forEach((filters) => (filters.hidden = false));
    for (const select of this.selects) {
      select.addEventListener("change", () => choose(select.name, select.value));
    }
    this.headers.forEach((header, column) => this.addOrderButton(header, column));
  }

  /** The parameters of the address that it obeys. */
  get parameters() {
    return [ORDER + this.section.id, ...this.selects.map((select) => select.name)];
  }

  addOrderButton(/** @type {HTMLElement} */ header, /** @type {number} */ column) {
    const name = (header.dataset.name ??= column === 0 ? NAME_COLUMN : String(column));
    const button = document.createElement("button");
    button.append(...header.childNodes);
    header.append(button);
    button.addEventListener("click", () => {
      choose(ORDER + this.section.id, this.order === name ? `-${name}` : name);
    });
  }

  /** Draws it, and says whether anything in it matches. */
  show(/** @type {URLSearchParams} */ address, /** @type {string[]} */ words) {
    const tests = this.selects.flatMap((select) => this.filter(select, address.get(select.name)));
    const shown = new Set();
    for (const { element, folded } of this.items) {
      const row = /** @type {HTMLTableRowElement} */ (element);
      element.hidden = !matches(folded, words) || !tests.every((test) => test(row));
      if (!element.hidden) shown.add(element.dataset.search);
    }

    // The chart may have bars for rows that are on another page.
    for (const bar of this.bars) {
      const isFound = tests.length === 0 && matches(fold(bar.dataset.search ?? ""), words);
      bar.hidden = !isFound && !shown.has(bar.dataset.search);
    }
    for (const figure of all("figure", this.section)) {
      figure.hidden = this.bars.every((bar) => bar.hidden);
    }

    // With a filter set it stays in view, so that the filter can be taken back.
    this.section.hidden = shown.size === 0 && tests.length === 0;
    for (const filters of all(".filters", this.section)) {
      complain(filters, shown.size === 0 ? say("none") : "");
    }
    this.sort(address.get(ORDER + this.section.id) ?? "");
    return shown.size > 0;
  }

  /**
   * Sets a filter's control, and gives its test if it has a value.
   * @param {HTMLSelectElement} select
   * @param {string | null} value
   * @returns {((row: HTMLTableRowElement) => boolean)[]}
   */
  filter(select, value) {
    select.querySelector("[data-unknown]")?.remove();
    select.value = value ?? "";

    const isUnknown = select.selectedIndex < 0;
    select.setAttribute("aria-invalid", String(isUnknown));
    complain(select.parentElement ?? select, isUnknown ? say("unknown", value ?? "") : "");
    if (isUnknown) {
      const option = new Option(value ?? "", value ?? "", false, true);
      option.dataset.unknown = "";
      select.append(option);
      return [() => false];
    }

    if ("across" in select.dataset) {
      const column = this.showOnlyMark(value);
      return value ? [(row) => row.cells[column].classList.contains("on")] : [];
    }
    const field = select.name.slice(this.section.id.length + 1);
    const column = this.headers.findIndex((header) => header.dataset.name === field);
    for (const row of this.section.querySelectorAll("tr")) {
      row.cells[column].classList.toggle("filtered", Boolean(value));
    }
    const label = select.selectedOptions[0].textContent;
    return value ? [(row) => row.cells[column].textContent?.trim() === label] : [];
  }

  /** Hides a matrix's other columns, or with no value none, and gives the place of this one. */
  showOnlyMark(/** @type {string | null} */ value) {
    const isMark = this.headers.map((header) => header.classList.contains("mark"));
    const names = this.headers.map((header, column) => isMark[column] && header.dataset.name);
    const chosen = value ? names.indexOf(value) : -1;
    for (const cell of this.section.querySelectorAll("th, td")) {
      const column = /** @type {HTMLTableCellElement} */ (cell).cellIndex;
      cell.toggleAttribute("hidden", chosen >= 0 && isMark[column] && column !== chosen);
    }
    return chosen;
  }

  sort(/** @type {string} */ order) {
    const [box] = all(".scroll", this.section);
    if (order === this.order || !box) return;
    this.order = order;

    const name = order.replace(/^-/, "");
    const column = this.headers.findIndex((header) => header.dataset.name === name);
    const isUnknown = order !== "" && column < 0;
    complain(this.section.children[0], isUnknown ? say("unknown", name) : "");

    const sign = order.startsWith("-") ? -1 : 1;
    this.headers.forEach((header) => header.removeAttribute("aria-sort"));
    this.headers[column]?.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");

    const rows = this.items.map(({ element }) => /** @type {HTMLTableRowElement} */ (element));
    if (column >= 0) {
      const isNumeric = "numeric" in this.headers[column].dataset;
      rows.sort((one, other) => compare(one.cells[column], other.cells[column], isNumeric, sign));
    }
    rows[0]?.parentElement?.append(...rows);
  }
}

/**
 * A cell with no value goes last, whichever way its column is sorted.
 * @type {(one: HTMLElement, other: HTMLElement, isNumeric: boolean, sign: number) => number}
 */
function compare(one, other, isNumeric, sign) {
  const absent = [one, other].map((cell) => Number(cell.classList.contains("absent")));
  if (absent[0] || absent[1]) return absent[0] - absent[1];

  const [first, second] = [one, other].map((cell) => cell.dataset.sort ?? cell.textContent ?? "");
  return sign * (isNumeric ? Number(first) - Number(second) || 0 : collator.compare(first, second));
}

/** @type {Promise<Entity[]> | undefined} */
let loading;

/** The entities of every page. They come as a script, since a page in a file cannot fetch. */
function loadEntities() {
  loading ??= new Promise((resolve) => {
    const script = Object.assign(document.createElement("script"), { src: "../names.js" });
    script.onload = script.onerror = () => resolve(Reflect.get(window, "entities") ?? []);
    document.head.append(script);
  });
  return loading;
}

/** The index and the file of the page that has an entity, among the pages of this kind. */
function pageOf(/** @type {Entity} */ [, tables, sources]) {
  const kind = pager.dataset.pages;
  const index = kind === "tables" ? tables : sources;
  const file = index === 0 ? `${kind}.html` : `${kind}-${index + 1}.html`;
  return { index, file, isOpen: String(index) === pager.dataset.index };
}

/** Links to the other pages on which the search finds a name. */
async function searchElsewhere(/** @type {string} */ query, /** @type {string[]} */ words) {
  const entities = await loadEntities();
  if (query !== searchInput.value) return;

  /** @type {Map<string, { index: number, count: number }>} */
  const pages = new Map();
  for (const entity of entities) {
    const { index, file, isOpen } = pageOf(entity);
    if (!isOpen && matches(fold(entity[3].join(" ")), words)) {
      pages.set(file, { index, count: (pages.get(file)?.count ?? 0) + 1 });
    }
  }
  if (pages.size === 0) return;

  searchStatus.replaceChildren(say("elsewhere"));
  for (const [file, { index, count }] of pages) {
    const link = document.createElement("a");
    link.href = `${file}?${new URLSearchParams({ q: query })}`;
    link.textContent = `${say("page", String(index + 1))} (${count})`;
    searchStatus.append(" ", link);
  }
}

/** As a catalog grows, its entities move to other pages. An old address still leads to them. */
async function followAnchor() {
  const anchor = location.hash.slice(1);
  const target = document.getElementById(anchor);
  if (target?.closest("[hidden]")) {
    choose("q", "");
    target.scrollIntoView();
  }
  if (!anchor || target) return;

  const entities = pager ? await loadEntities() : [];
  const entity = entities.find(([id]) => id === anchor || id.split("-")[0] === anchor);
  if (entity && !pageOf(entity).isOpen) {
    location.replace(pageOf(entity).file + location.search + location.hash);
  } else {
    complain(searchBox, say("unknown", anchor));
  }
}

/** A link to another page keeps the search, and what is chosen for the collection there. */
function carryAddress(/** @type {URLSearchParams} */ address) {
  for (const element of all("a[data-collection]:not([href^='#'])")) {
    const link = /** @type {HTMLAnchorElement} */ (element);
    const id = link.dataset.collection;
    const kept = [...address].filter(([name]) => name === "q" || collectionOf(name) === id);
    link.search = new URLSearchParams(kept).toString();
  }
}

/** The collection that a parameter is about, if it has the form of a filter or an order. */
function collectionOf(/** @type {string} */ parameter) {
  if (parameter.startsWith(ORDER)) return parameter.slice(ORDER.length);
  return parameter.match(/^(\w+)\./)?.[1];
}

function show() {
  const address = new URLSearchParams(location.search);
  const query = address.get("q") ?? "";
  const words = query.split(/\s+/).map(fold).filter(Boolean);
  if (searchInput.value !== query) searchInput.value = query;

  const found = collections.map((collection) => collection.show(address, words));
  searchStatus.textContent = found.includes(true) ? "" : say("none");
  if (pager && words.length > 0) searchElsewhere(query, words);

  const known = collections.flatMap((collection) => collection.parameters);
  const unknown = [...address.keys()].filter((name) => collectionOf(name) && !known.includes(name));
  complain(searchBox, unknown.length > 0 ? say("unknown", unknown.join(", ")) : "");
  carryAddress(address);
}

const collections = all("[data-group]").map((section) => new Collection(section));

searchBox.hidden = false;
searchInput.addEventListener("input", () => choose("q", searchInput.value));
addEventListener("popstate", show);
addEventListener("hashchange", followAnchor);
// A browser restores the controls after the script has run, and may restore them wrongly.
addEventListener("pageshow", () => {
  show();
  followAnchor();
});
show();
