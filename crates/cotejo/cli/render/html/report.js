// Filters the findings. The address holds either the filters or one finding's anchor.
"use strict";

const form = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
const shown = /** @type {HTMLOutputElement} */ (document.getElementById("shown"));
const findings = [...document.querySelectorAll("article")];
const FILTERS = ["language", "kind", "page"];

/** @param {string} name */
function field(name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/** @param {HTMLElement} finding */
function passes(finding) {
  const { languages = "", kind, page = "" } = finding.dataset;
  const language = field("language").value;

  return (
    (!language || languages.split(" ").includes(language)) &&
    (!field("kind").value || kind === field("kind").value) &&
    page.toLowerCase().includes(field("page").value.trim().toLowerCase())
  );
}

function applyFilters() {
  for (const finding of findings) {
    finding.hidden = !passes(finding);
  }
  const count = findings.filter((finding) => !finding.hidden).length;
  shown.value = `${count} of ${findings.length} shown`;
}

function followAddress() {
  const address = location.hash.slice(1);
  const linked = findings.find((finding) => finding.id === address);

  // A link to a finding leaves the filters alone, unless they would hide it.
  if (!linked || !passes(linked)) {
    const wanted = new URLSearchParams(linked ? "" : address);
    for (const name of FILTERS) {
      field(name).value = wanted.get(name) ?? "";
    }
  }

  applyFilters();
  linked?.scrollIntoView();
}

form.addEventListener("input", () => {
  const chosen = FILTERS.map((name) => [name, field(name).value]).filter(([, value]) => value);
  history.replaceState(null, "", `#${new URLSearchParams(chosen)}`);
  applyFilters();
});
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", followAddress);

form.hidden = false;
followAddress();
