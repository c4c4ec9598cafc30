// What the browser tests share. COTEJO names the program. BROWSER_NAME is chromium or firefox, and
// BROWSER_PATH is where that browser is, if it is not on PATH.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

export const checkout = fileURLToPath(new URL("../..", import.meta.url));
export const program = resolve(checkout, process.env.COTEJO ?? "target/release/cotejo");

/** Firefox cannot be told to emulate a colour scheme or a printer, or to turn off scripts. */
export const isFirefox = process.env.BROWSER_NAME === "firefox";

const folders = [];
let launched;

after(async () => {
  await (await launched)?.close();
  folders.forEach((folder) => rmSync(folder, { recursive: true }));
});

/** A new folder, which is removed when the tests end. */
export function scratch() {
  folders.push(mkdtempSync(join(tmpdir(), "cotejo-browser-")));
  return folders.at(-1);
}

/** Runs commands, each of which must succeed, in a new project: empty, or a copy of `from`. */
export function makeProject(commands, from) {
  const folder = scratch();
  if (from) {
    cpSync(resolve(checkout, from), folder, { recursive: true });
  }

  const cotejo = (...args) => spawnSync(program, ["-C", folder, ...args], { encoding: "utf8" });
  for (const command of commands) {
    const { status, stderr } = cotejo(...command);
    assert.equal(status, 0, `cotejo ${command.join(" ")}: ${stderr}`);
  }

  const site = join(folder, "generated/site");
  return {
    folder,
    site,
    cotejo,
    fileUrl: (address) => `${pathToFileURL(site)}/${address}`,
    pages: () => readdirSync(site, { recursive: true }).filter((path) => path.endsWith(".html")),
  };
}

function launch() {
  const name = isFirefox ? "firefox-esr" : "chromium";
  const executablePath =
    process.env.BROWSER_PATH ?? execFileSync("which", [name], { encoding: "utf8" }).trim();
  if (!isFirefox) {
    return chromium.launch({ executablePath, args: ["--disable-quic"] });
  }

  // This channel drives a stock Firefox over WebDriver BiDi. It never hears that a page has come
  // back from the back-forward cache, so that cache is off.
  const firefoxUserPrefs = { "browser.sessionhistory.max_total_viewers": 0 };
  return firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs });
}

/** Runs `use` on a new page, and fails on any console error or failed request. */
export async function withPage(options, use) {
  launched ??= launch();
  const page = await (await launched).newPage(options);

  const problems = [];
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("requestfailed", (request) => {
    // Leaving a page aborts the request for its icon.
    if (!request.failure().errorText.includes("ABORTED")) {
      problems.push(request.url());
    }
  });

  try {
    await use(page);
  } finally {
    await page.close();
  }
  assert.deepEqual(problems, []);
}

/** Fails if axe-core finds any violation on the page as it is now. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const violations = await page.evaluate(async () => {
    // A page in a file may not fetch its style sheets, and no default rule needs them.
    const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  });
  assert.deepEqual(violations, [], page.url());
}

/** The page's address. `page.url()` learns of a change by a script only some time later. */
export const addressOf = (page) => page.evaluate(() => location.href);
