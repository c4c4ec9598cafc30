// What holds for every page of a site: of the shipped catalog, the examples and a draft.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { assertAccessible, checkout, isFirefox, makeProject, withPage } from "./browser.js";

const PHONE = { width: 360, height: 740 };

/** What a draft, a script or a template may leave behind. */
const LEFTOVER = /TODO|undefined|\[object|\{\w+\}/;

const shipped = makeProject([["init"], ["build"]]);
const parcels = makeProject([["build"]], "examples/parcels");
const ferries = makeProject([["release"]], "examples/ferries");
const drafted = makeProject([["init", join(checkout, "tests/fixtures/site/drafted")], ["build"]]);

// The languages of one catalog share their markup, so a browser opens the pages of one.
const SITES = [
  { name: "shipped", project: shipped, locale: "pt-BR" },
  { name: "parcels", project: parcels, locale: "de" },
  { name: "ferries", project: ferries, locale: "ar" },
  { name: "drafted", project: drafted, locale: "es" },
];

for (const { name, project, locale } of SITES) {
  const pages = project.pages().filter((path) => path === "index.html" || path.startsWith(locale));

  test(`${name}: every link leads to a file and an anchor in the site`, () => {
    const read = Object.create(null);
    for (const path of project.pages()) {
      const html = readFileSync(join(project.site, path), "utf8");
      for (const [, address] of html.matchAll(/ (?:href|src)="([^"]*)"/g)) {
        const link = new URL(address, project.fileUrl(path));
        const target = fileURLToPath(link);
        assert.ok(target.startsWith(project.site) && existsSync(target), `${path}: ${address}`);

        read[target] ??= readFileSync(target, "utf8");
        const hasAnchor = !link.hash || read[target].includes(`id="${link.hash.slice(1)}"`);
        assert.ok(hasAnchor, `${path}: ${address}`);
      }
    }
  });

  const looks = [
    { viewport: { width: 1280, height: 800 } },
    { viewport: PHONE, ...(isFirefox ? {} : { colorScheme: "dark" }) },
  ];
  for (const look of looks) {
    test(`${name}: at ${look.viewport.width} px, every page fits and is accessible`, () =>
      withPage(look, async (page) => {
        for (const path of pages) {
          await page.goto(project.fileUrl(path));
          const spare = () => window.innerWidth - document.documentElement.scrollWidth;
          assert.ok((await page.evaluate(spare)) >= 0, path);
          assert.doesNotMatch(await page.innerText("main"), LEFTOVER, path);

          // Long tables and lists repeat their markup, and axe-core takes minutes over them.
          await page.evaluate(() => {
            const repeated = ":is(tr, .entity, .bars li):nth-child(n + 26)";
            document.querySelectorAll(repeated).forEach((element) => element.remove());
          });
          await assertAccessible(page);
        }
      }));
  }
}

test("a site is in its reader's language, with the names that the sources print", () =>
  withPage({}, async (page) => {
    await page.goto(parcels.fileUrl("fr/tables.html"));
    const texts = async (selector) =>
      (await page.locator(selector).allTextContents()).map((text) => text.trim());

    assert.deepEqual(await texts(".languages a"), ["English", "Deutsch", "Français"]);
    assert.deepEqual((await texts(".menu a")).slice(1, 4), ["Tableaux", "Sources", "Écarts"]);
    assert.deepEqual((await texts("#classes thead th")).slice(0, 2), [
      "Catégorie",
      "Poids maximal (kg)",
    ]);
    const crate = await texts("#classes tbody tr:first-child > *");
    assert.equal(crate.join("|"), "Caisse|31,5|18,50|2\u202f500|oui|1 janvier 2026|CR");
    assert.match(await page.innerText("footer"), /traduits par un modèle/);
  }));

test("Arabic runs from right to left", () =>
  withPage({}, async (page) => {
    await page.goto(ferries.fileUrl("ar/tables.html"));
    const left = async (selector) => (await page.locator(selector).first().boundingBox()).x;
    assert.ok((await left("#fares tbody th")) > (await left("#fares tbody td")));
  }));

test("a draft's compound has the page's own label for each part", () =>
  withPage({}, async (page) => {
    await page.goto(drafted.fileUrl("es/tables.html"));
    const headers = await page.locator("thead th", { hasText: "Rendimiento" }).allTextContents();
    assert.deepEqual(headers, ["Rendimiento del disco: IOPS", "Rendimiento del disco: MBps"]);
  }));

test("a name in the changelog or the discrepancies leads to its entity", () =>
  withPage({}, async (page) => {
    for (const report of ["changelog", "discrepancies"]) {
      await page.goto(parcels.fileUrl(`de/${report}.html`));
      await page.locator("article a", { hasText: "Päckchen" }).first().click();
      await page.waitForURL(/sources\.html#classes-small-box/);
      assert.match(await page.innerText(":target"), /fr\/tarifs\.csv\s+1\. März 2026/);
    }
  }));

test("the feed is Atom, and its entry leads to the release", () =>
  withPage({}, async (page) => {
    await page.goto(ferries.fileUrl("de/index.html"));
    const xml = readFileSync(join(ferries.site, "de/feed.xml"), "utf8");
    const link = await page.evaluate((xml) => {
      const feed = new DOMParser().parseFromString(xml, "application/xml");
      const [entry] = feed.getElementsByTagNameNS("http://www.w3.org/2005/Atom", "entry");
      return entry.querySelector("link").getAttribute("href");
    }, xml);

    await page.goto(new URL(link, page.url()).href);
    assert.match(await page.innerText(":target"), /^1\.0\.0/);
  }));

test("it is readable with no JavaScript", { skip: isFirefox }, () =>
  withPage({ javaScriptEnabled: false }, async (page) => {
    await page.goto(ferries.fileUrl("en/tables.html"));
    assert.match(await page.innerText("main"), /18\.50/);
    assert.equal(await page.locator("input:visible, select:visible").count(), 0);
  }),
);

test("it works under a sub-path of a server", async () => {
  const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const file = join(parcels.site, pathname.replace("/owner/repo/", ""));
    if (!pathname.startsWith("/owner/repo/") || !existsSync(file)) {
      response.writeHead(404).end();
      return;
    }
    response.writeHead(200, { "content-type": types[extname(file)] ?? "image/svg+xml" });
    response.end(readFileSync(file));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));

  try {
    await withPage({}, async (page) => {
      await page.goto(`http://127.0.0.1:${server.address().port}/owner/repo/index.html`);
      await page.click("text=Deutsch");
      await page.click(".menu >> text=Tabellen");
      await page.fill("[type=search]", "kiste");
      assert.equal(await page.locator("tbody tr:visible").count(), 1);
    });
  } finally {
    server.close();
  }
});
