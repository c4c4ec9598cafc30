// The calculator, in a browser and beside `cotejo size`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { checkout, makeProject, withPage } from "./browser.js";

// The shipped catalog, and models with weights of their own.
const { cotejo, site, fileUrl } = makeProject([
  ["init"],
  ["add", join(checkout, "tests/fixtures/newer-models.md"), "--locale", "en"],
  ["build"],
]);

const WORKLOADS = [
  { rpm: "1000", prompt: "200", response: "20", cache: "0" },
  { rpm: "1000", prompt: "1000", response: "0", cache: "70" },
  { rpm: "37.5", prompt: "4321", response: "77", cache: "33.3", "cache-write": "12.5", "cache-ttl": "12h" },
  { rpm: "9", prompt: "130000", response: "500", cache: "10" },
  { rpm: "9", prompt: "300000", response: "500", cache: "10", context: "long" },
  { rpm: "500", prompt: "900", response: "90", cache: "50", "output-weight": "3.25", "cached-weight": "0.1" },
];

test("the calculator equals `cotejo size` for every model and deployment type", () =>
  withPage({}, async (page) => {
    await page.goto(fileUrl("pt-BR/calculator.html"));
    const models = Object.entries(JSON.parse(readFileSync(join(site, "catalog.json"))).collections.models);
    let sized = 0;
    for (const workload of WORKLOADS) {
      for (const deployment of ["global", "data-zone", "regional"]) {
        const options = Object.entries({ ...workload, deployment }).flatMap(([name, value]) => [`--${name}`, value]);
        const size = (...model) => JSON.parse(cotejo("size", ...model, ...options, "--format", "json").stdout);
        const listed = size().models;
        const expected = models.map(([key, { status }]) => {
          const answer = status === "listed" ? listed.find(({ model }) => model === key) : size(key);
          return [key, answer?.ptu ? [answer.ptu, answer.normalized_tpm, answer.raw_ptu] : "refused"];
        });
        const shown = await page.evaluate(
          ([keys, values]) =>
            keys.map((model) => {
              const form = document.querySelector("form");
              form.reset();
              Object.entries({ ...values, model }).forEach(([name, value]) => (form[name].value = value));
              form.dispatchEvent(new Event("input"));
              const figures = ["ptu", "normalized", "raw"].map((id) => Number(document.getElementById(id).dataset.value));
              return [model, document.getElementById("answer").hidden ? "refused" : figures];
            }),
          [models.map(([key]) => key), { ...workload, deployment }],
        );
        assert.deepEqual(shown, expected, options.join(" "));
        sized += shown.filter(([, figures]) => figures !== "refused").length;
      }
    }
    assert.ok(sized > 400, `only ${sized} sizes were compared`);
  }));

test("the calculator's state is in the URL, and follows the language switch", () =>
  withPage({}, async (page) => {
    await page.goto(fileUrl("en/calculator.html"));
    await page.selectOption("[name=deployment]", "data-zone");
    await page.fill("[name=cache]", "50");
    await page.click("text=Italiano");
    await page.waitForURL(/it\/calculator/);
    assert.deepEqual([await page.textContent("#ptu"), await page.textContent("#raw")], ["80", "76,47"]);
    await page.fill("[name=rpm]", "1.000");
    assert.ok(await page.isVisible("[data-notice=invalid]"));
    await page.goto(`${fileUrl("es/calculator.html")}#model=gone`);
    assert.ok(await page.isVisible("[data-notice=unknown]"));
  }));
