// The generated site in headless Chromium. COTEJO names the program, and CHROMIUM the browser if it is not on PATH.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const checkout = fileURLToPath(new URL("../..", import.meta.url));
const program = resolve(checkout, process.env.COTEJO ?? "target/release/cotejo");
const project = mkdtempSync(join(tmpdir(), "cotejo-site-"));
const site = join(project, "generated/site");
const cotejo = (...args) => spawnSync(program, ["-C", project, ...args], { encoding: "utf8" });
const fileUrl = (path) => pathToFileURL(join(site, path)).href;
const pages = () => readdirSync(site, { recursive: true }).filter((path) => path.endsWith(".html"));
let browser;

before(async () => {
  // The shipped catalog, and models with weights of their own.
  for (const args of [["init"], ["add", join(checkout, "tests/fixtures/newer-models.md"), "--locale", "en"], ["build"]]) {
    assert.equal(cotejo(...args).status, 0);
  }
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
});

after(async () => {
  await browser?.close();
  rmSync(project, { recursive: true });
});

/** Runs `use` on a new page, and fails on any console error or failed request. */
async function withPage(options, use) {
  const page = await browser.newPage(options);
  const problems = [];
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  // Leaving a page aborts the request for its icon.
  page.on("requestfailed", (request) => request.failure().errorText !== "net::ERR_ABORTED" && problems.push(request.url()));
  await use(page);
  await page.close();
  assert.deepEqual(problems, []);
}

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

test("the table is searched and sorted by keyboard", () =>
  withPage({}, async (page) => {
    await page.goto(fileUrl("es/tables.html"));
    const names = () => page.locator("#models tbody tr:visible th a").allTextContents();
    await page.locator("#models th button", { hasText: "TPM de entrada" }).press("Enter");
    await page.keyboard.press("Enter");
    assert.deepEqual((await names()).slice(0, 2), ["gpt-4.1-nano", "gpt-4o-mini"]);
    await page.fill("[type=search]", "codice");
    assert.deepEqual(await names(), ["Kimi K2.7 Code"]);
  }));

test("every link leads to a file and an anchor in the site, and no page is wider than a phone", () =>
  withPage({ viewport: { width: 360, height: 740 }, colorScheme: "dark" }, async (page) => {
    for (const path of pages()) {
      await page.goto(fileUrl(path));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, path);
      const links = await page.$$eval("[href], [src]", (elements) => elements.map(({ href, src }) => href ?? src));
      for (const link of new Set(links)) {
        const [target, anchor] = [fileURLToPath(link), new URL(link).hash.slice(1)];
        assert.ok(target.startsWith(site) && existsSync(target), `${path}: ${link}`);
        assert.ok(!anchor || readFileSync(target, "utf8").includes(`id="${anchor}"`), `${path}: ${link}`);
      }
    }
  }));

test("it is readable with no JavaScript, and works under a sub-path", async () => {
  const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };
  const server = createServer((request, response) => {
    const file = join(site, request.url.replace("/owner/repo/", ""));
    const isFound = request.url.startsWith("/owner/repo/") && existsSync(file);
    response.writeHead(isFound ? 200 : 404, { "content-type": types[extname(file)] }).end(isFound ? readFileSync(file) : "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const root = `http://127.0.0.1:${server.address().port}/owner/repo`;
  try {
    await withPage({}, async (page) => {
      await page.goto(`${root}/index.html`);
      await page.click("text=Español");
      await page.click("text=Calculadora");
      await page.waitForSelector("#ptu:text-is('110')");
    });
    await withPage({ javaScriptEnabled: false }, async (page) => {
      await page.goto(`${root}/en/tables.html`);
      assert.ok((await page.innerText("main")).includes("23,750"));
      await page.goto(`${root}/en/calculator.html`);
      assert.ok((await page.innerText("main")).includes("needs JavaScript"));
    });
  } finally {
    server.close();
  }
});
