// A real study server, and what a participant does in front of it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ROOT } from "../../scripts/lib/shell.js";

export const PROGRAM = join(ROOT, "target/release/kosoado");

export const QUIZ = [1, 2, 2];
export const QUICK = 'language = "en"\nentry.practice = false\n';
export const LOST_SOCKET = /WebSocket|ws:\/\//;

export async function serveStudy(t, settings) {
  const data = mkdtempSync(join(tmpdir(), "kosoado-study-"));
  writeFileSync(join(data, "study.toml"), settings);
  let child;
  const study = {
    data,
    async start() {
      const port = study.link ? new URL(study.link).port : "0";
      child = spawn(PROGRAM, ["study", "serve", "--port", port, "--data", data], {
        stdio: ["ignore", "pipe", "inherit"],
      });
      const links = [];
      for await (const line of createInterface(child.stdout)) {
        if (line.startsWith("Listening")) break;
        links.push(line.split(" ").at(-1));
      }
      [study.link, study.monitor] = links;
    },
    signal: (name) => child.kill(name),
    async kill() {
      if (child.kill("SIGKILL")) await once(child, "exit");
    },
  };
  t.after(async () => {
    await study.kill();
    rmSync(data, { recursive: true });
  });
  await study.start();
  return study;
}

export const at = (page, stage) => page.waitForSelector(`main[data-stage="${stage}"]`);
export const textOf = async (page, selector) =>
  (await page.waitForSelector(selector)).evaluate((node) => node.textContent);
export const press = async (page, selector) => (await page.waitForSelector(`${selector}:enabled`)).click();

export const typedIn = async (page) => (await page.waitForSelector("textarea")).evaluate((field) => field.value);

/** A double click whose second half comes after `between` has resolved, as it does on a fast connection. */
export async function doubleClick(page, selector, between) {
  await press(page, selector);
  await between();
  await page.$eval(selector, (control) =>
    control.dispatchEvent(new MouseEvent("click", { detail: 2, bubbles: true, cancelable: true })),
  );
}

/** Another tab of the same browser, which shares the first one's storage. */
export async function secondTab(page, prepare) {
  const tab = await page.browserContext().newPage();
  tab.setDefaultTimeout(page.getDefaultTimeout());
  await tab.setViewport(page.viewport());
  await prepare?.(tab);
  await tab.goto(page.url());
  return tab;
}

/** From consent to the quiz's end. `answers` count from 1. */
export async function enter(page, answers) {
  await at(page, "consent");
  await press(page, "main .primary");
  await at(page, "device");
  await page.mouse.move(5, 5);
  await press(page, "main .primary");
  await at(page, "quiz");
  await answer(page, answers);
}

export async function answer(page, answers) {
  for (const [name, choice] of answers.entries()) await page.click(`input[name="${name}"][value="${choice - 1}"]`);
  await press(page, "main .primary");
}

/** Both say that they are ready. Returns the solver and the operator. */
export async function startPair(...pages) {
  for (const page of pages) {
    await at(page, "ready");
    await press(page, "main .primary");
  }
  return seats(pages);
}

export async function pairOf(open, study, options) {
  const pages = [await open(`${study.link}?id=ann`, options), await open(`${study.link}?id=bob`, options)];
  for (const page of pages) await enter(page, QUIZ);
  return startPair(...pages);
}

export async function seats(pages) {
  for (const page of pages) await at(page, "puzzle");
  return (await pages[0].$(".role.solver")) ? pages : pages.toReversed();
}

export async function say(page, text) {
  await page.type(".composer textarea", text);
  await page.keyboard.press("Enter");
}

export const hasMessages = (page, count) =>
  page.waitForFunction((count) => document.querySelectorAll(".message:not(.unstored)").length >= count, {}, count);

export const chatOf = (page) => page.$$eval(".message bdi", (messages) => messages.map((node) => node.textContent));

export const outlineOf = (page, id) =>
  page.$eval(`.piece[data-id="${id}"]`, (piece) => [...piece.points].map(({ x, y }) => [x, y]));

const middle = (outline) =>
  [0, 1].map((axis) => outline.reduce((sum, corner) => sum + corner[axis], 0) / outline.length);
const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
const centred = (outline) => outline.map((corner) => minus(corner, middle(outline)));
const matches = (a, b) => a.every((corner) => b.some((other) => Math.hypot(...minus(corner, other)) < 2));

/** A place in the window where the piece is on top, and the pixels in a unit of the board. */
export function gripOf(page, id) {
  return page.$eval(`.piece[data-id="${id}"]`, (piece) => {
    const pile = [...piece.parentNode.children];
    const above = pile.slice(pile.indexOf(piece) + 1);
    const { x, y, width, height } = piece.getBBox();
    const steps = [0.5, 0.3, 0.7, 0.4, 0.6, 0.2, 0.8, 0.1, 0.9];
    const places = steps.flatMap((across) => steps.map((down) => [x + across * width, y + down * height]));
    const around = ([x, y]) => [-3, 3].flatMap((dx) => [-3, 3].map((dy) => new DOMPoint(x + dx, y + dy)));
    const isFree = (point) => piece.isPointInFill(point) && !above.some((other) => other.isPointInFill(point));
    const free = places.find((place) => around(place).every(isFree));
    const matrix = piece.parentNode.getScreenCTM();
    const grip = free && new DOMPoint(...free).matrixTransform(matrix);
    return grip && { x: grip.x, y: grip.y, scale: matrix.a };
  });
}

/** Puts a piece in its place with the mouse and the keys, unless it is there or is covered. */
export async function place(page, { id, outline: target }) {
  const grip = !matches(await outlineOf(page, id), target) && (await gripOf(page, id));
  if (!grip) return;
  await page.mouse.move(grip.x, grip.y);
  await page.mouse.down();
  await page.mouse.move(grip.x + 10, grip.y);
  for (let turn = 1; !matches(centred(await outlineOf(page, id)), centred(target)); turn++) {
    assert(turn <= 17, `piece ${id} does not turn`);
    await page.keyboard.press(turn === 9 ? "f" : "r");
  }
  const [dx, dy] = minus(middle(target), middle(await outlineOf(page, id)));
  await page.mouse.move(grip.x + 10 + dx * grip.scale, grip.y + dy * grip.scale, { steps: 4 });
  await page.mouse.up();
}

export const moved = (objects, dx, dy) =>
  objects.map(({ id, outline }) => ({ id, outline: outline.map(([x, y]) => [x + dx, y + dy]) }));
export const solution = (name) =>
  moved(JSON.parse(readFileSync(join(ROOT, `study/goals/${name}.goal.json`))).objects, 300, 200);

/** A piece may be covered, or snap to one that is still loose, so this goes on until the server calls it solved. */
export async function build(page, objects) {
  const round = await textOf(page, ".round");
  const isOver = (round) =>
    document.querySelector(".round")?.textContent !== round || !!document.querySelector(".notice.good");
  for (const object of [...objects, ...objects, ...objects]) {
    if (await page.evaluate(isOver, round)) return;
    await place(page, object).catch(async (error) => assert(await page.evaluate(isOver, round), error));
  }
}
