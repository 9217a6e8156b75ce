// The annotation page on a 15-minute dialogue, and on one ten times as long: waits, and frames a second.
import { join } from "node:path";
import init from "../js/index.js";
import { launch } from "../scripts/lib/launch.js";
import { serveSite } from "../scripts/lib/site.js";
import { findBrowsers } from "../scripts/lib/toolchain.js";
import { exampleFile } from "../www/annotate/example.js";
import { frameGaps, summary } from "./lib/frames.js";
import { SCRATCH, write } from "./lib/programs.js";
import { printTable } from "./lib/table.js";

/** @import { Page } from "puppeteer-core" */

const ROUND_MS = 45_000;
const SAMPLES_PER_SECOND = 65;

/**
 * The page's example over and over, with a cursor that never rests.
 * @param {number} minutes
 */
async function sceneOf(minutes) {
  const example = JSON.parse(await exampleFile("ja").text());
  const events = Array.from({ length: minutes * 60 * SAMPLES_PER_SECOND }, (_, sample) => {
    const t = Math.round((sample * 1000) / SAMPLES_PER_SECOND);
    return { type: "pointer", t, x: 500 + 400 * Math.cos(t / 900), y: 350 + 250 * Math.sin(t / 1300), by: "operator" };
  });
  for (let shift = 0; shift < minutes * 60_000; shift += ROUND_MS) {
    const later = (/** @type {number} */ t) => t + shift;
    for (const { t, sent, typed, ...event } of example.events) {
      const times = { t: later(t), sent: sent && later(sent), typed: typed?.map(later) };
      if (event.type !== "pointer") events.push({ ...event, ...times });
    }
  }
  return JSON.stringify({ objects: example.objects, events: events.sort((a, b) => a.t - b.t) });
}

/**
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 */
async function msUntilProposals(page, act) {
  const start = performance.now();
  await act();
  await page.waitForSelector('#progress[aria-busy="false"]', { timeout: 0 });
  return { "wait, ms": Math.round(performance.now() - start) };
}

/**
 * Jumps to another time on every frame.
 * @param {Page} page
 */
const keepScrubbing = (page) =>
  page.$eval("input#scrubber", (scrubber) => {
    const jump = () => {
      scrubber.valueAsNumber = (scrubber.valueAsNumber + 0.382 * Number(scrubber.max)) % Number(scrubber.max);
      scrubber.dispatchEvent(new Event("input"));
      requestAnimationFrame(jump);
    };
    jump();
  });

await init();
const site = await serveSite({});
for (const found of findBrowsers()) {
  const browser = await launch(found);
  for (const minutes of [15, 150]) {
    const file = join(SCRATCH, write(`${minutes}.json`, await sceneOf(minutes)));
    const page = await browser.newPage();
    await page.setViewport({ width: 1280, height: 800 });
    await page.goto(`${site.url}www/annotate/?lang=ja`);
    await page.waitForSelector("#welcome:not([hidden])");
    const picker = await page.$("input#file");
    /** @type {Record<string, object>} */
    const rows = {};
    rows["opening, with proposals"] = await msUntilProposals(page, async () => picker?.uploadFile(file));
    rows["proposals after a correction"] = await msUntilProposals(page, () => page.keyboard.press("3"));
    rows["at rest"] = summary(await frameGaps(page));
    await page.click("#speeds button:last-child");
    await page.click("#play");
    rows["playing at 8×"] = summary(await frameGaps(page));
    await page.click("#play");
    await keepScrubbing(page);
    rows.scrubbing = summary(await frameGaps(page));
    await page.close();
    const table = Object.entries(rows).map(([label, cells]) => ({ "": label, ...cells }));
    printTable(`The annotation page: ${minutes} minutes in ${found.name}`, table);
  }
  await browser.close();
}
site.close();
