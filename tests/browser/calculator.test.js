// The calculator, in a browser and beside `cotejo size`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { addressOf, assertAccessible, makeProject, withPage } from "./browser.js";

const { site, fileUrl } = makeProject([["init"], ["build"]]);
// With no project, `size` uses the same catalog, and need not compile it each time.
const { cotejo } = makeProject([]);
const { models } = JSON.parse(readFileSync(join(site, "catalog.json"))).collections;

const TEXT = { rpm: "1000", prompt: "200", response: "20" };
const WORKLOADS = [
  TEXT,
  { ...TEXT, region: "eastus2" },
  { ...TEXT, response: "0", cache: "70", region: "brazilsouth" },
  { ...TEXT, rpm: "37.5", cache: "33.3", "cache-write": "12.5", "cache-ttl": "12h" },
  { ...TEXT, rpm: "9", prompt: "130000", cache: "10" },
  { ...TEXT, rpm: "9", prompt: "300000", cache: "10", context: "long" },
  { ...TEXT, cache: "50", "output-weight": "3.25", "cached-weight": "0.1" },
  { ...TEXT, rpm: "10", response: "0", "image-input": "1229", "image-output": "7024" },
];

const calculator = (locale, fragment = "") => fileUrl(`${locale}/calculator.html`) + fragment;
const shownSize = async (page) =>
  (await page.isVisible("#ptu")) ? page.textContent("#ptu") : null;
const faultAt = (page, field) => page.textContent(`#${field}-fault`);

/** Opens an address afresh, since a change of fragment alone does not load the page. */
async function open(page, locale, fragment) {
  await page.goto("about:blank");
  await page.goto(calculator(locale, fragment));
}

/** What `cotejo size` gives for each model. */
function sizesOfProgram(inputs) {
  const options = Object.entries(inputs).flatMap(([name, value]) => [`--${name}`, value]);
  const size = (...model) =>
    JSON.parse(cotejo("size", ...model, ...options, "--format", "json").stdout);

  const listed = size().models ?? [];
  return Object.entries(models).map(([key, { status }]) => {
    const answer = status === "listed" ? listed.find(({ model }) => model === key) : size(key);
    return [key, answer?.ptu ? [answer.ptu, answer.normalized_tpm, answer.raw_ptu] : "refused"];
  });
}

/** What the page shows at the address of each model. */
function sizesOfPage(page, inputs) {
  const shown = ([keys, inputs]) =>
    keys.map((model) => {
      // Browsers refuse this many changes of the address in a row.
      history.replaceState = () => {};
      const newURL = new URL(`#${new URLSearchParams({ ...inputs, model })}`, location.href).href;
      dispatchEvent(new HashChangeEvent("hashchange", { newURL }));

      const figure = (id) => Number(document.getElementById(id).dataset.value);
      const isRefused = document.getElementById("answer").hidden;
      return [model, isRefused ? "refused" : ["ptu", "normalized", "raw"].map(figure)];
    });
  return page.evaluate(shown, [Object.keys(models), inputs]);
}

test("it equals `cotejo size` for every model and deployment type", () =>
  withPage({}, async (page) => {
    await page.goto(calculator("pt-BR"));

    let sized = 0;
    for (const workload of WORKLOADS) {
      for (const deployment of ["global", "data-zone", "regional"]) {
        const inputs = { ...workload, deployment };
        const shown = await sizesOfPage(page, inputs);
        assert.deepEqual(shown, sizesOfProgram(inputs), JSON.stringify(inputs));
        sized += shown.filter(([, figures]) => figures !== "refused").length;
      }
    }
    assert.ok(sized > 600, `only ${sized} sizes were compared`);
  }));

test("a weight and a context belong to their model, and a weight in use is shown", () =>
  withPage({}, async (page) => {
    await page.goto(calculator("en", "#model=kimi-k2.5&context=long"));
    assert.match(await faultAt(page, "output-weight"), /“Output” of Kimi K2.5/);
    await page.fill("#output-weight", "4");
    assert.match(await page.textContent("#classes"), /Output \(your weight\)20 × 4/);

    await page.selectOption("#model", "gpt-5.2");
    assert.equal(await shownSize(page), "110");
    assert.equal(await page.textContent("#classes"), "Input200 × 1Output20 × 8");
    assert.doesNotMatch(await addressOf(page), /weight|context/);
  }));

test("the address, the form and the result agree after skipping, reloading and going back", () =>
  withPage({}, async (page) => {
    await page.goto(calculator("en"));
    await page.fill("#cache", "50");
    await page.focus(".skip");
    await page.keyboard.press("Enter");
    await page.reload();
    assert.deepEqual([await page.inputValue("#cache"), await shownSize(page)], ["50", "80"]);

    await page.click(".menu a[href='index.html']");
    await page.waitForURL(/index/);
    await page.goBack();
    await page.waitForSelector("#ptu");
    assert.deepEqual([await page.inputValue("#cache"), await shownSize(page)], ["50", "80"]);
  }));

test("what was entered survives a reload and a change of language", () =>
  withPage({}, async (page) => {
    await page.goto(calculator("en", "#rpm=5000"));
    await page.fill("#prompt", "12,500.25");
    await page.fill("#response", "");
    await page.click(".languages [lang=pt-BR]");
    await page.waitForURL(/pt-BR/);
    await page.reload();

    const valueOf = (id) => page.inputValue(`#${id}`);
    const values = await Promise.all(["rpm", "prompt", "response"].map(valueOf));
    assert.deepEqual(values, ["5.000", "12.500,25", ""]);
    assert.equal(await shownSize(page), null);
    assert.match(await faultAt(page, "response"), /Digite um número/);
  }));

test("a wrong address is refused at its field, with the cause", () =>
  withPage({}, async (page) => {
    const cases = [
      ["#model=gone", "model", /“gone”/],
      ["#deployment=globl", "deployment", /“globl”/],
      ["#cache-ttl=1h", "cache-ttl", /“1h”/],
      ["#rpm=1.000", "rpm", /read differently/],
      ["#cache=60&cache-write=50", "cache-write", /more than 100%/],
      ["#model=deepseek-r1&deployment=regional", "deployment", /It has them in Global/],
      ["#model=kimi-k2.5&response=0&cache=50", "cached-weight", /“Cached input”/],
      ["#model=gpt-image-2", "image-output", /is an image model/],
      ["#deployment=data-zone&region=Brazil South", "region", /not offered in brazilsouth/],
    ];
    for (const [fragment, field, cause] of cases) {
      await open(page, "en", fragment);
      assert.equal(await shownSize(page), null, fragment);
      assert.match(await faultAt(page, field), cause);
      assert.ok(await page.isVisible(`#${field}[aria-invalid=true]`), fragment);
    }
    await assertAccessible(page);

    await open(page, "en", "#rmp=5000");
    assert.equal(await shownSize(page), null);
    assert.match(await page.textContent("#notices"), /“rmp”/);
  }));

test("numbers are read as the page's language writes them", () =>
  withPage({}, async (page) => {
    await page.goto(calculator("pt-BR"));
    await page.fill("#rpm", "1.000");
    await page.fill("#cache", "12,5%");
    assert.match(await addressOf(page), /rpm=1000&cache=12.5&/);
    await page.fill("#prompt", "1,234");
    assert.match(await page.textContent("#classes"), /0,15425 × 0/);

    const faults = {
      "-5": /negativo/,
      "1,2,3": /12\.500,5/,
      101: /máximo é 100/,
      "1,2345678": /6 casas/,
    };
    for (const [typed, fault] of Object.entries(faults)) {
      await page.fill("#cache", typed);
      assert.match(await faultAt(page, "cache"), fault);
    }
  }));

test("the ranking accounts for every listed model", () =>
  withPage({}, async (page) => {
    await page.goto(calculator("en"));
    const reasons = await page.locator("#left-out summary").allTextContents();
    const leftOut = reasons.reduce((sum, reason) => sum + parseInt(reason), 0);

    const listed = Object.values(models).filter(({ status }) => status === "listed");
    assert.equal((await page.locator("#comparison li").count()) + leftOut, listed.length);
    assert.match(reasons.join(), /lack a weight/);
  }));

test("on a phone, a shared link opens with its result in view", () =>
  withPage({ viewport: { width: 375, height: 667 } }, async (page) => {
    await page.goto(calculator("it", "#model=kimi-k2.5&output-weight=4"));
    const { y, height } = await page.locator("#ptu").boundingBox();
    assert.ok(y > 0 && y + height < 667);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await assertAccessible(page);
  }));
