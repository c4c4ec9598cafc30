// The generated site.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { makeProject, withPage } from "./browser.js";

const { site, fileUrl, pages } = makeProject([["init"], ["build"]]);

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
