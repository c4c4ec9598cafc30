// @ts-check
// Search and sorting. Without this script the page shows everything, in the order of the names.
"use strict";

/** @type {(text: string) => string} */
const foldName = (text) => text.normalize("NFKD").replace(/[\p{M}\s-]/gu, "").toLowerCase();

/** @param {HTMLElement} search */
function enableSearch(search) {
  const [input, status] = [search.querySelector("input"), search.querySelector("output")];
  if (!input || !status) return;
  const items = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-search]"))];
  const names = items.map((item) => foldName(item.dataset.search ?? ""));
  search.hidden = false;
  input.addEventListener("input", () => {
    const words = input.value.split(/\s+/).map(foldName);
    items.forEach((item, index) => (item.hidden = !words.every((word) => names[index].includes(word))));
    for (const group of document.querySelectorAll("[data-group]")) {
      group.toggleAttribute("hidden", !group.querySelector("[data-search]:not([hidden])"));
    }
    status.textContent = items.every((item) => item.hidden) ? (status.dataset.none ?? "") : "";
  });
}

/** @param {HTMLTableElement} table */
function enableSorting(table) {
  const headers = [...table.rows[0].cells];
  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
  headers.forEach((header, column) => {
    const button = document.createElement("button");
    button.append(...header.childNodes);
    header.append(button);
    /** @type {(cell: HTMLElement) => string} */
    const key = (cell) => cell.dataset.sort ?? cell.textContent ?? "";
    /** @type {(one: string, other: string) => number} */
    const order = "numeric" in header.dataset ? (one, other) => Number(one) - Number(other) : collator.compare;
    button.addEventListener("click", () => {
      const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      headers.forEach((other) => other.removeAttribute("aria-sort"));
      header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const rows = [...table.tBodies[0].rows].sort((above, below) => {
        const cells = [above.cells[column], below.cells[column]];
        // A row with no value goes last, whichever way the column is sorted.
        const [one, other] = cells.map((cell) => Number(cell.classList.contains("absent")));
        return one || other ? one - other : sign * order(key(cells[0]), key(cells[1]));
      });
      table.tBodies[0].append(...rows);
    });
  });
}

document.querySelectorAll(".search").forEach((search) => enableSearch(/** @type {HTMLElement} */ (search)));
document.querySelectorAll("[data-sortable]").forEach((table) => enableSorting(/** @type {HTMLTableElement} */ (table)));
