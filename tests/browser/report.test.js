// The HTML report of `compare`, opened as a file.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";

import {
  addressOf,
  assertAccessible,
  checkout,
  isFirefox,
  program,
  scratch,
  withPage,
} from "./browser.js";

const WIDE = { viewport: { width: 1280, height: 800 } };
const PHONE = { viewport: { width: 375, height: 700 } };
let report;

before(() => {
  const path = join(scratch(), "report.html");
  const cwd = join(checkout, "tests/fixtures/compare");
  const run = spawnSync(program, ["compare", "docs", "--source", "en", "--html", path], { cwd });
  assert.equal(run.status, 1, String(run.stderr));
  report = pathToFileURL(path).href;
});

/** The kinds of the findings in view, in order. */
function kindsShown(page) {
  return page.locator("article:visible .badge").allTextContents();
}

async function expectShown(page, count) {
  await page.getByText(new RegExp(`^${count} of \\d+ shown$`)).waitFor();
  assert.equal((await kindsShown(page)).length, count);
}

test("it loads nothing else, and changed figures come first", () =>
  withPage(WIDE, async (page) => {
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(report);

    assert.deepEqual([...new Set(await kindsShown(page))], [
      "value-differs",
      "unit-differs",
      "identifier-differs",
      "broken-markup",
      "missing-table",
      "missing-column",
      "missing-row",
      "doubtful",
      "missing-page",
    ]);
    assert.deepEqual(requests.filter((url) => url !== report && !url.startsWith("data:")), []);
  }));

test("each count leads to just that many findings", () =>
  withPage(WIDE, async (page) => {
    await page.goto(report);
    const counts = await page.locator("#counts a").all();
    assert.ok(counts.length > 20);

    for (const count of counts) {
      await count.click();
      await expectShown(page, Number(await count.textContent()));
    }
  }));

test("the filters combine, and the address keeps them", () =>
  withPage(WIDE, async (page) => {
    await page.goto(report);
    await page.getByLabel("Language").selectOption("fr");
    await page.getByRole("searchbox").fill("PLANS");
    assert.deepEqual(await kindsShown(page), ["value-differs", "unit-differs"]);

    await page.getByLabel("Kind").selectOption("unit-differs");
    await page.reload();
    assert.deepEqual(await kindsShown(page), ["unit-differs"]);
  }));

test("a finding's address opens it, whatever the filters were", () =>
  withPage(WIDE, async (page) => {
    await page.goto(report);
    await page.locator("[data-kind=missing-row] h2 a").click();
    const address = await addressOf(page);

    await page.getByLabel("Kind").selectOption("value-differs");
    await page.goto(address);
    const finding = page.locator("article:target");
    await finding.waitFor();

    assert.equal(await finding.getAttribute("data-kind"), "missing-row");
    const { y } = await finding.boundingBox();
    assert.ok(y > 0 && y < WIDE.viewport.height - 100, `it is at ${y}`);
  }));

test("the differing cells stand side by side, and the whole table comes on demand", () =>
  withPage(WIDE, async (page) => {
    await page.goto(report);
    const finding = page.locator("article").first();
    const [odd, sound] = await finding.locator(".cells td").all();

    assert.match(await finding.locator(".cells tbody th").innerText(), /Row Seats\s+Column Max/);
    assert.match(await finding.locator("td.odd").innerText(), /^270/);
    assert.match(await sound.innerText(), /^207/);
    const [left, right] = [await odd.boundingBox(), await sound.boundingBox()];
    assert.ok(left.y === right.y && right.x - left.x < 250);

    assert.equal(await finding.locator(".marked:visible").count(), 0);
    await finding.getByText("The whole table").click();
    assert.deepEqual(await finding.locator(".marked:visible").allTextContents(), ["270", "207"]);
  }));

for (const colorScheme of isFirefox ? [undefined] : ["light", "dark"]) {
  test(`it is accessible and fits a phone (${colorScheme ?? "default"})`, () =>
    withPage({ ...PHONE, colorScheme }, async (page) => {
      await page.goto(report);
      await page.getByText("The whole table").first().click();

      await assertAccessible(page);
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.ok(width <= PHONE.viewport.width, `it is ${width} wide`);
    }));
}

test("without scripts, every finding shows", { skip: isFirefox }, () =>
  withPage({ ...WIDE, javaScriptEnabled: false }, async (page) => {
    await page.goto(report);
    assert.equal((await kindsShown(page)).length, await page.locator("article").count());
    assert.equal(await page.locator("#filters").isVisible(), false);
  }));
