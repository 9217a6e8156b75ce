// node scripts/record-pages.js   records what `kosoado/dom` sees of the everyday pages, so that their cases need no browser
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { launch } from "./lib/launch.js";
import { fail, ROOT } from "./lib/shell.js";
import { serveSite } from "./lib/site.js";
import { findBrowsers } from "./lib/toolchain.js";

const FIXTURES = "tests/fixtures/everyday";
const HALVES = ["fit", "held-out"];
/** Each page fits in this window without scrolling. */
const VIEWPORT = { width: 1280, height: 800 };

/** @typedef {{ text: string, ids: string[], events?: { ids: string[] }[] }} Case */

/**
 * Runs in the page.
 * @param {string} entry The address of `kosoado/dom`.
 * @param {string} selector
 */
async function sceneInPage(entry, selector) {
  /** @type {typeof import("../js/dom.js")} */
  const { sceneOf } = await import(entry);
  return sceneOf(selector, { id: (element) => element.id });
}

/**
 * One line of `pages.jsonl`: the scene of NAME.html with the cases of NAME.json.
 * @param {import("puppeteer-core").Page} page
 * @param {string} siteUrl
 * @param {string} half
 * @param {string} name
 */
async function record(page, siteUrl, half, name) {
  const path = `${FIXTURES}/${half}/pages/${name}`;
  /** @type {{ selector: string, cases: Case[] }} */
  const { selector, cases } = JSON.parse(readFileSync(join(ROOT, `${path}.json`), "utf8"));
  await page.goto(`${siteUrl}${path}.html`);
  const { objects } = await page.evaluate(sceneInPage, `${siteUrl}js/dom.js`, selector);

  const seen = new Set(objects.map(({ id }) => id));
  if (seen.has("") || seen.size < objects.length) fail(`${path}.html: each of "${selector}" needs an id of its own`);
  for (const { text, ids, events = [] } of cases) {
    const missing = [...ids, ...events.flatMap((event) => event.ids)].find((id) => !seen.has(id));
    if (missing) fail(`${path}.json: "${text}" needs #${missing}, which is not in the scene`);
  }
  const id = `${half}-${name}`;
  return `${JSON.stringify({ id, group: id, objects, cases })}\n`;
}

const chromium = findBrowsers().find(({ name }) => name === "chromium") ?? fail("recording needs Chromium on PATH");
const site = await serveSite({ folders: ["js", "pkg", FIXTURES] });
const browser = await launch(chromium);
try {
  const page = await browser.newPage();
  await page.setViewport(VIEWPORT);
  for (const half of HALVES) {
    const files = readdirSync(join(ROOT, FIXTURES, half, "pages")).filter((file) => file.endsWith(".html"));
    const lines = [];
    for (const file of files.sort()) lines.push(await record(page, site.url, half, basename(file, ".html")));
    writeFileSync(join(ROOT, FIXTURES, half, "pages.jsonl"), lines.join(""));
    console.log(`${FIXTURES}/${half}/pages.jsonl: ${lines.length} pages`);
  }
} finally {
  await browser.close();
  site.close();
}
