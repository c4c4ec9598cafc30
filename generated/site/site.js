// @ts-check
// What every page shares. Without this script, each page still shows all that it has.
"use strict";

/** The address holds what the reader has chosen, so skipping to the content must not change it. */
function enableSkipping() {
  const main = document.querySelector("main");
  document.querySelector(".skip")?.addEventListener("click", (event) => {
    event.preventDefault();
    main?.setAttribute("tabindex", "-1");
    main?.focus();
  });
}

/** A link to another language leads to the same search, order and place. */
function carryAddressToLanguages() {
  /** @type {NodeListOf<HTMLAnchorElement>} */
  const links = document.querySelectorAll(".languages a");
  for (const link of links) {
    // Scripts rewrite the address with no event to hear, so it is read when the link is reached.
    for (const type of ["pointerenter", "pointerdown", "focus", "click"]) {
      link.addEventListener(type, () => {
        link.search = location.search;
        link.hash = location.hash;
      });
    }
  }
}

/**
 * A table that fits scrolls with the page. One that does not has a box of its own, which shows a
 * cue while more of it lies to the side.
 */
function watchWideTables() {
  /** @param {Element} box */
  const showCue = (box) => {
    const hidden = box.scrollWidth - box.clientWidth - Math.abs(box.scrollLeft);
    box.classList.toggle("has-more", hidden > 2);
  };

  /** @type {(box: Element) => boolean} */
  const fits = (box) => (box.querySelector("table")?.offsetWidth ?? 0) <= box.clientWidth;

  /** @param {Element[]} boxes */
  const update = (boxes) => {
    // All are measured before any is changed, so the page is laid out once.
    const fitting = boxes.map(fits);
    boxes.forEach((box, index) => {
      box.classList.toggle("fits", fitting[index]);
      box.classList.toggle("has-more", !fitting[index] && box.scrollLeft === 0);
      if (fitting[index]) {
        box.removeAttribute("tabindex");
      } else {
        box.setAttribute("tabindex", "0");
      }
    });
  };

  const observer = new ResizeObserver((entries) => {
    const boxes = entries.flatMap(({ target }) => target.closest(".scroll") ?? []);
    requestAnimationFrame(() => update(boxes));
  });
  const boxes = [...document.querySelectorAll(".scroll")];
  for (const box of boxes) {
    [box, ...box.children].forEach((element) => observer.observe(element));
    box.addEventListener("scroll", () => showCue(box), { passive: true });
  }
  update(boxes);
}

/** Paper cannot scroll, so a wide table is printed as a list. Each cell needs its label there. */
function labelWideTables() {
  /** @type {NodeListOf<HTMLTableElement>} */
  const tables = document.querySelectorAll("table.figures");
  for (const table of tables) {
    const labels = [...table.rows[0].cells].map((header) => header.textContent ?? "");
    const mostOnPaper = table.classList.contains("matrix") ? 36 : 7;
    if (labels.length <= mostOnPaper) continue;

    table.classList.add("wide");
    for (const cell of table.querySelectorAll("td")) {
      cell.dataset.label = labels[cell.cellIndex];
    }
  }
}

enableSkipping();
carryAddressToLanguages();
labelWideTables();
watchWideTables();

// Tables that fit have just left their boxes, which moves what lies below them.
if (!history.state && performance.getEntriesByType("navigation")[0]?.toJSON().type === "navigate") {
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}
