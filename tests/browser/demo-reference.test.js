// The demo's view "Which one?", as a visitor uses it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import init from "kosoado";
import { overlap, scatter } from "kosoado/tangram";
import { ROOT } from "../../scripts/lib/shell.js";
import { confirmConversion, drag, middleOf, onScreen, outlineOf, PHONE, placeOf } from "./board-input.js";
import {
  assertAccessible,
  catchDownloads,
  chooseFile,
  retype,
  temporaryFile,
  textsOf,
  waitForText,
} from "./demo-page.js";
import { browserTest } from "./harness.js";

const IDS = [..."1234567"];
const DESKTOP = { width: 1280, height: 1000 };

async function openDemo(open, language, viewport = DESKTOP) {
  const page = await open(`?lang=${language}#pointing`, { viewport });
  await page.waitForSelector(".board-label");
  return page;
}

/** Waits until exactly these pieces show more than 60%, and the card says the same. */
const waitForAnswer = (page, ...ids) =>
  page.waitForFunction(
    (expected) => {
      const lit = [...document.querySelectorAll(".board-label")].filter(
        (label) => parseInt(label.textContent, 10) > 60,
      );
      const named = document.querySelector(".headline .glyphs")?.dataset.ids;
      return `${lit.map((label) => label.dataset.id)}` === expected && named === expected;
    },
    {},
    `${ids}`,
  );

const chip = (text) => `#expressions ::-p-text(${text})`;
const historyOf = (page) =>
  page.$$eval("#history .glyphs", (all) => all.map((one) => `${one.parentNode.textContent} ${one.dataset.ids}`));

async function largeTriangles(page) {
  const [red, blue] = [middleOf(await outlineOf(page, "1")), middleOf(await outlineOf(page, "2"))];
  return red[0] < blue[0] ? { left: "1", right: "2" } : { left: "2", right: "1" };
}

browserTest("opens on an answer that follows a drag, and downloads no model", async ({ open, requests }) => {
  const page = await openDemo(open, "ja");
  const { left, right } = await largeTriangles(page);
  await waitForAnswer(page, right);
  assert.deepEqual(await textsOf(page, ".node.W"), ["右", "大きい", "三角"]);
  await drag(page, right, [100, 230]);
  await page.mouse.move(...(await placeOf(page, left)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, [720, 230])), { steps: 5 });
  await waitForAnswer(page, left);
  await page.mouse.up();
  assert.deepEqual(
    requests.filter((url) => /models\/|text_bg|(log|track)[^/]*\.js/.test(url)),
    [],
  );
});

browserTest("それ follows the cursor, and the salience panel says why", async ({ open }) => {
  const page = await openDemo(open, "ja");
  await retype(page, "#expression", "それ");
  for (const id of ["6", "3"]) {
    await page.mouse.move(...(await placeOf(page, id)));
    await waitForAnswer(page, id);
    await waitForText(page, `#salience tr:has([data-ids="${id}"]) [data-history="hover"]`, /いま/);
  }
});

browserTest("asks when two fit, and the choice becomes history that can be taken back", async ({ open }) => {
  const page = await openDemo(open, "en");
  await page.click(chip("the small triangle"));
  await waitForText(page, ".headline", /^Do you mean “.+” or “.+”\?/);
  await page.focus("#expression");
  await page.keyboard.press("Enter");
  assert.deepEqual(await historyOf(page), []);
  await page.click('.choice:has([data-ids="5"])');
  assert.deepEqual(await historyOf(page), ["the small triangle 5"]);

  await page.click(chip("the other small one"));
  await waitForAnswer(page, "4");
  await page.click("#undo");
  assert.deepEqual(await historyOf(page), []);
  await waitForText(page, ".headline", /^Do you mean/);
});

browserTest("Enter confirms, a click corrects, and a pronoun goes back to that", async ({ open }) => {
  const page = await openDemo(open, "ja");
  await retype(page, "#expression", "正方形");
  await page.keyboard.press("Enter");
  await page.keyboard.type("それ");
  await waitForAnswer(page, "6");

  await retype(page, "#expression", "緑のやつ");
  await page.mouse.click(...(await placeOf(page, "7")));
  await waitForText(page, ".headline", /訂正/);
  assert.deepEqual(await historyOf(page), ["正方形 6", "緑のやつ 7"]);
});

browserTest("describes what is clicked, in words that it takes back to the piece", async ({ open }) => {
  for (const language of ["ja", "en"]) {
    const page = await openDemo(open, language);
    await retype(page, "#expression", "");
    await page.mouse.click(...(await placeOf(page, "4")));
    await page.waitForSelector(".wordings dd");
    const wording = (await textsOf(page, ".wordings dd")).at(-1).slice(1, -1);
    await page.mouse.move(0, 0);
    await retype(page, "#expression", wording);
    await waitForAnswer(page, "4");
    assert.deepEqual(await historyOf(page), []);
  }
});

browserTest("circling makes a group, which is drawn and is what “these” means", async ({ open }) => {
  const page = await openDemo(open, "en");
  for (const [id, point] of Object.entries({
    1: [700, 110],
    2: [700, 350],
    3: [520, 90],
    7: [520, 380],
    4: [480, 235],
    5: [150, 230],
    6: [290, 230],
  })) {
    await drag(page, id, point);
  }
  await page.click(chip("these"));
  // A pause ends a stroke, so on a busy machine it can take more than one turn.
  for (let step = 0; step < 480 && !(await page.$('.domain[data-origin="gesture"]')); step++) {
    const angle = (step / 24) * 2 * Math.PI - Math.PI / 2;
    await page.mouse.move(...(await onScreen(page, [220 + 170 * Math.cos(angle), 230 + 120 * Math.sin(angle)])));
  }
  await waitForAnswer(page, "5", "6");
  await page.waitForSelector('.domain[data-origin="gesture"]');
});

browserTest("a sentence shows each of its expressions, and markup stays text", async ({ open }) => {
  const page = await openDemo(open, "ja");
  await retype(page, "#expression", "緑の三角を動かして、正方形を回して");
  await waitForAnswer(page, "3");
  await page.click("#answer ::-p-text(正方形)");
  await waitForAnswer(page, "6");
  await retype(page, "#expression", "<img src=x>正方形");
  await page.mouse.click(...(await placeOf(page, "6")));
  assert.deepEqual(await historyOf(page), ["<img src=x>正方形 6"]);
});

browserTest(
  "the Enter that confirms a conversion says nothing",
  async ({ open }) => {
    const page = await openDemo(open, "ja");
    await retype(page, "#expression", "");
    await confirmConversion(page, "黄色い");
    await confirmConversion(page, "正方形", { safari: true });
    await waitForAnswer(page, "6");
    assert.deepEqual(await historyOf(page), []);
  },
  { only: "chromium" },
);

browserTest("works by touch on a phone, with the board and the answer on the first screen", async ({ open }) => {
  const page = await openDemo(open, "ja", PHONE);
  await waitForAnswer(page, (await largeTriangles(page)).right);
  assert.ok(await page.$eval(".headline", (line) => line.getBoundingClientRect().bottom < innerHeight));
  await page.tap(chip("それ"));
  const finger = await page.touchscreen.touchStart(...(await placeOf(page, "7")));
  await finger.move(...(await onScreen(page, [280, 260])));
  await finger.end();
  await waitForAnswer(page, "7");
  await page.touchscreen.tap(...(await placeOf(page, "7")));
  await waitForText(page, "#history", /それ/);
  await assertAccessible(page);
});

/** Where piece `id` would share a corner with an earlier piece and overlap none. */
async function freeCorner(page, id) {
  await init();
  const outlines = await Promise.all(IDS.map((one) => outlineOf(page, one)));
  const own = outlines[IDS.indexOf(id)];
  const corners = outlines.slice(0, IDS.indexOf(id)).flat();
  const places = corners.flatMap((to) =>
    own.map((from) => own.map(([x, y]) => [x + to[0] - from[0], y + to[1] - from[1]])),
  );
  const isOnBoard = (place) => place.every(([x, y]) => x > 0 && x < 820 && y > 0 && y < 460);
  const isFree = (place) => outlines.every((other) => other === own || overlap(place, other) < 0.05);
  return middleOf(places.filter(isOnBoard).find(isFree));
}

browserTest("saves the board as a goal once it is one figure", async ({ open }) => {
  const page = await openDemo(open, "en");
  await catchDownloads(page);
  await page.click("#save-goal");
  await waitForText(page, "#notice", /one figure/);

  for (const id of IDS.slice(1)) await drag(page, id, await freeCorner(page, id));
  await page.click("#save-goal");
  await waitForText(page, "#notice", /^Saved/);
  const goal = JSON.parse(await page.evaluate(() => saved));
  assert.deepEqual(goal.objects.map(Object.keys), Array(7).fill(["id", "outline"]));
  assert.deepEqual(goal.objects[6].outline.flat().map(Math.fround), (await outlineOf(page, "7")).flat());
});

/** A model that knows only two made-up words: zib for the square and wug for the parallelogram. */
async function trainModel(t) {
  await init();
  const events = Object.entries({ 6: "zib", 7: "wug" }).map(([id, text]) => ({
    t: 0,
    type: "mention",
    ids: [id],
    text,
  }));
  const scenes = Array.from({ length: 40 }, (_, seed) => ({ objects: scatter(seed), events: [events[seed % 2]] }));
  const corpus = temporaryFile(t, "scenes.jsonl", scenes.map((scene) => JSON.stringify(scene)).join("\n"));
  const model = join(dirname(corpus), "words.bin");
  execFileSync(join(ROOT, "target/release/kosoado"), ["train", "reference", corpus, "--out", model], { stdio: "pipe" });
  return model;
}

browserTest("loads a trained model, and names a file that is none", async ({ open, t }) => {
  const page = await openDemo(open, "en");
  await chooseFile(page, "#model-file", temporaryFile(t, "notes.bin", "not a model"));
  await waitForText(page, "#notice.error", /^notes\.bin: .*model/);
  await retype(page, "#expression", "zib");
  await waitForText(page, ".hint", /do not know: zib/);
  await chooseFile(page, "#model-file", await trainModel(t));
  await waitForAnswer(page, "6");
  await page.mouse.click(...(await placeOf(page, "6")));
  await waitForText(page, ".headline", /Noted: “zib”/);
});

browserTest("the paper's conditions change the network", async ({ open }) => {
  const page = await openDemo(open, "en");
  await retype(page, "#expression", "the blue circle");
  await waitForText(page, ".headline", /^Nothing/);
  // The paper's network has no answer "nothing".
  await page.select("#condition", "linear");
  await page.waitForSelector(".board-label");
});

browserTest("changes language without losing the board, and axe-core finds nothing", async ({ open }) => {
  const page = await openDemo(open, "en");
  await assertAccessible(page);
  await page.click(chip("the small triangle"));
  await page.click("#language");
  await waitForText(page, ".headline", /どちらですか/);
  assert.equal(await page.$eval("#expression", (field) => field.value), "小さい三角");
  await assertAccessible(page);
  await page.mouse.click(...(await placeOf(page, "4")));
  await page.waitForSelector(".wordings");
  await assertAccessible(page);
  await page.reload();
  await waitForText(page, "[data-view=pointing] h1", /「それ」/);
});
