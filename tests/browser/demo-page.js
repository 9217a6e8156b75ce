// What the tests of the demo's views share.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import axe from "axe-core";

export const waitForText = (page, selector, pattern) =>
  page.waitForFunction(
    (selector, source) => new RegExp(source).test(document.querySelector(selector)?.textContent ?? ""),
    {},
    selector,
    pattern.source,
  );

export const textsOf = (page, selector) => page.$$eval(selector, (all) => all.map((one) => one.textContent));

/** Replaces what a field holds, with the keyboard. */
export async function retype(page, selector, text) {
  await page.$eval(selector, (field) => {
    field.focus();
    field.select();
  });
  await page.keyboard.press("Backspace");
  await page.keyboard.type(text);
}

/** A file that lasts as long as the test. */
export function temporaryFile(t, name, content) {
  const folder = mkdtempSync(join(tmpdir(), "kosoado-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** Makes the page keep a download's text in `saved`, instead of writing a file. */
export const catchDownloads = (page) =>
  page.evaluate(() => {
    addEventListener("click", (event) => event.target.download && event.preventDefault(), true);
    URL.createObjectURL = (blob) => {
      window.saved = blob.text();
      return location.href;
    };
  });

export const chooseFile = async (page, selector, path) => (await page.$(selector)).uploadFile(path);

/** In both colour schemes, axe-core finds nothing and nothing is wider than the window. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  for (const scheme of ["dark", "light"]) {
    const faults = await page.evaluate(async (colorScheme) => {
      Object.assign(document.documentElement.style, { colorScheme });
      const { violations } = await axe.run();
      return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
    }, scheme);
    assert.deepEqual(faults, [], scheme);
  }
  assert.ok(await page.$eval("html", (root) => root.scrollWidth <= root.clientWidth), "the page scrolls sideways");
}

/** `script` runs in the page before its own do. */
export async function openGame(open, address, viewport, script) {
  const prepare = async (page) => {
    await page.evaluateOnNewDocument(() => {
      // Pieces are aimed at where they are drawn, so they must not be under way.
      Element.prototype.animate = () => {};
      crypto.getRandomValues = (bytes) => bytes.fill(7);
    });
    if (script) await page.evaluateOnNewDocument(script);
  };
  const page = await open(address, { viewport, prepare });
  await page.waitForSelector(".silhouette");
  return page;
}

export const boardOf = (page) =>
  page.$$eval(".piece", (all) => Object.fromEntries(all.map((one) => [one.dataset.id, one.getAttribute("points")])));

/** The ids of the pieces that no longer lie as they did. */
export const movedSince = async (page, before) =>
  Object.entries(await boardOf(page)).flatMap(([id, points]) => (points === before[id] ? [] : id));
