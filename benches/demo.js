// Frames a second in the demo while a piece is dragged with the live posterior on, beside the same page at rest.
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "../scripts/lib/launch.js";
import { serveSite } from "../scripts/lib/site.js";
import { findBrowsers } from "../scripts/lib/toolchain.js";
import { DURATION_MS, frameGaps, summary } from "./lib/frames.js";
import { printTable } from "./lib/table.js";

/** @import { Page } from "puppeteer-core" */

const MOUSE_INTERVAL_MS = 8;
const EXPRESSIONS = ["それ", "小さい三角", "正方形の左にある大きい三角の下のやつ"];

/**
 * Drags the square around the board, across the other pieces.
 * @param {Page} page
 */
async function frameGapsWhileDragging(page) {
  const [square, board] = await Promise.all(
    ['#board .piece[data-id="6"]', ".board-ground"].map((selector) =>
      page.$eval(selector, (element) => element.getBoundingClientRect().toJSON()),
    ),
  );
  await page.mouse.move(square.x + square.width / 2, square.y + square.height / 2);
  await page.mouse.down();
  const gaps = frameGaps(page);
  const moves = [];
  for (const end = performance.now() + DURATION_MS; performance.now() < end; await sleep(MOUSE_INTERVAL_MS)) {
    const angle = performance.now() / 400;
    const [x, y] = [Math.cos(angle), Math.sin(angle)].map((part) => 0.5 + 0.3 * part);
    // Not awaited: a mouse does not wait for the page.
    moves.push(page.mouse.move(Math.round(board.x + x * board.width), Math.round(board.y + y * board.height)));
  }
  await Promise.all(moves);
  await page.mouse.up();
  return gaps;
}

const site = await serveSite({});
for (const { name, path } of findBrowsers()) {
  const browser = await launch({ name, path });
  const page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 900 });
  await page.goto(`${site.url}?lang=ja#pointing`);
  await page.waitForSelector(".board-label");
  const rows = [{ "In the box": "(at rest)", ...summary(await frameGaps(page)) }];
  for (const expression of EXPRESSIONS) {
    await page.locator("#expression").fill(expression);
    rows.push({ "In the box": expression, ...summary(await frameGapsWhileDragging(page)) });
  }
  await browser.close();
  printTable(`Dragging in the demo, in ${name}`, rows);
}
site.close();
