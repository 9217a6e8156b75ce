// The annotation page on the static site.
import assert from "node:assert/strict";
import { clickPiece, marksOf, pressWith, savingState, selectWords, settled } from "./annotate-page.js";
import { mentionsIn, openScene, reopen, SCENE, savedText } from "./annotate-scene.js";
import { assertAccessible, chooseFile, temporaryFile, textsOf, waitForText } from "./demo-page.js";
import { browserTest } from "./harness.js";

browserTest("accepts, corrects, adds, undoes and saves", async (context) => {
  const { page, file } = await openScene(context);
  await settled(page);
  assert.deepEqual(await marksOf(page), ["左のやつ=1?", "それ=1?"]);

  await clickPiece(page, "3");
  assert.deepEqual(await marksOf(page), ["左のやつ=3", "それ=3?"], "the correction carries over");
  await pressWith(page, "Control", "z");
  assert.deepEqual(await marksOf(page), ["左のやつ=1?", "それ=1?"]);
  await page.keyboard.press("Enter");

  await selectWords(page, 2, "ほげ");
  await page.click("#mode-either");
  await clickPiece(page, "2");
  await page.keyboard.press("3");
  await settled(page);
  assert.deepEqual(await marksOf(page), ["左のやつ=1", "それ=1?", "ほげ=2 / 3"]);
  const expected = [
    ["左のやつ", 0, "1", true],
    ["ほげ", 5, "2|3", false],
  ];
  assert.deepEqual(mentionsIn(await savedText(page)), expected, "an open proposal is not saved");

  await page.keyboard.press("Enter");
  await page.keyboard.press("Delete");
  await savingState(page, "saved");
  await reopen(page, file);
  assert.deepEqual(await marksOf(page), ["左のやつ=1", "ほげ=2 / 3"], "the work is kept, and so is the removal");
});

browserTest("proposals can be switched off", async (context) => {
  const { page } = await openScene(context);
  await settled(page);
  await page.click("#proposing");
  await page.waitForSelector("mark", { hidden: true });
  await selectWords(page, 1, "それ");
  await page.keyboard.press("Enter");
  assert.deepEqual(await marksOf(page), ["それ=??"], "nothing is confirmed without a piece");
  await clickPiece(page, "1");
  assert.deepEqual(mentionsIn(await savedText(page)), [["それ", 0, "1", false]]);
});

browserTest("a browser whose storage is full says so, and the file still gets every label", async (context) => {
  const { page } = await openScene(context);
  await settled(page);
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await savingState(page, "unkept");
  assert.equal(mentionsIn(await savedText(page)).length, 2);
});

async function secondTab(page, file, prepare) {
  const tab = await page.browserContext().newPage();
  await tab.setViewport(page.viewport());
  if (prepare) await tab.evaluateOnNewDocument(prepare);
  await reopen(tab, file, page.url());
  return tab;
}

browserTest("two tabs on one file keep each other's labels", async (context) => {
  const { page: first, file } = await openScene(context);
  await settled(first);
  const second = await secondTab(first, file);
  await first.bringToFront();
  await clickPiece(first, "3");
  await second.bringToFront();
  await second.waitForSelector("mark.confirmed");
  await selectWords(second, 2, "ほげ");
  await clickPiece(second, "2");
  await first.bringToFront();
  await first.waitForSelector(".message:last-child mark.confirmed");
  await pressWith(first, "Control", "z");
  const expected = [
    ["左のやつ", 0, "3", false],
    ["ほげ", 5, "2", false],
  ];
  assert.deepEqual(mentionsIn(await savedText(first)), expected);
  await reopen(first, file);
  assert.deepEqual(mentionsIn(await savedText(first)), expected);
});

browserTest("a tab that has missed another's labels does not overwrite them", async (context) => {
  const { page: first, file } = await openScene(context);
  await settled(first);
  const asleep = await secondTab(first, file, () => {
    addEventListener("storage", (event) => {
      event.stopImmediatePropagation();
      window.hasMissed = true;
    });
  });
  await first.bringToFront();
  await clickPiece(first, "3");
  await asleep.bringToFront();
  await asleep.waitForFunction(() => window.hasMissed);
  await clickPiece(asleep, "2");
  await waitForText(asleep, "#error", /changed elsewhere/);
  assert.deepEqual(mentionsIn(await savedText(asleep)), [["左のやつ", 0, "3", false]]);
});

browserTest("a reload keeps a label that has been begun", async (context) => {
  const { page, file } = await openScene(context);
  await settled(page);
  await selectWords(page, 2, "ほげ");
  await page.click("#tag-meta");
  await page.click("#mode-either");
  await reopen(page, file);
  assert.deepEqual(await textsOf(page, '#inspector h2, #inspector [aria-pressed="true"]'), ["ほげ", "Either", "meta"]);
  for (const piece of ["2", "3"]) await clickPiece(page, piece);
  await reopen(page, file);
  assert.deepEqual(await marksOf(page), ["左のやつ=1?", "それ=1?", "ほげ=2 / 3"]);
  assert.deepEqual(await textsOf(page, "#inspector h2"), ["左のやつ"], "a finished label is not begun again");
});

browserTest("steps, scrubs and plays", async (context) => {
  const { page } = await openScene(context);
  await settled(page);
  const state = () =>
    page.evaluate(() => [
      document.querySelector("#clock").textContent,
      document.querySelector('.piece[data-id="1"]').getBBox().y,
      document.querySelectorAll(".latest ~ .message").length,
    ]);
  assert.deepEqual(await state(), ["0:01.0 / 0:09", 250, 2]);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await state(), ["0:06.0 / 0:09", 450, 1]);

  const { x, y, width, height } = await (await page.$("#scrubber")).boundingBox();
  await page.mouse.click(x + width / 4, y + height / 2);
  assert.deepEqual((await state()).slice(1), [250, 2]);
  await page.click("#speeds button:last-child");
  await page.keyboard.press(" ");
  await waitForText(page, "#clock", /^0:09\.0/);
  assert.deepEqual(await state(), ["0:09.0 / 0:09", 450, 0]);
});

browserTest("takes a corpus as people save it, and names what is wrong with a bad file", async (context) => {
  const [first, second] = [JSON.stringify(SCENE), JSON.stringify({ ...SCENE, id: "second" })];
  const { page } = await openScene(context, `${first}\n\n{"objects":`);
  await waitForText(page, "#error", /^scenes\.json:3: /);
  const choose = (content) => chooseFile(page, "#file", temporaryFile(context.t, "scenes.jsonl", content));
  await choose(JSON.stringify({ ...SCENE, events: [{ type: "hover", t: 0, ids: ["9"] }] }));
  await waitForText(page, "#error", /events\[0\].*"9"/);

  await choose(`\uFEFF${first}\r\n\r\n${second}\r\n`);
  await (await page.waitForSelector("#catalogue tr:last-child a")).click();
  await settled(page);
  await page.keyboard.press("Enter");
  const lines = (await savedText(page)).split("\n");
  assert.deepEqual([lines[0], mentionsIn(lines[1])], [first, [["左のやつ", 0, "1", true]]]);
});

browserTest("the example is accessible in both languages, on a phone too", async ({ open }) => {
  for (const [language, width] of Object.entries({ ja: 1280, en: 390 })) {
    const page = await open(`www/annotate/?lang=${language}`, { viewport: { width, height: 800 } });
    await (await page.waitForSelector("#welcome:not([hidden]) #example")).click();
    await settled(page);
    await page.keyboard.press("Enter");
    await assertAccessible(page);
  }
});

browserTest("follows objects that come and go", async (context) => {
  const object = { id: "4", center: [500, 500, 9], size: [100, 100], attributes: { label: "保存" } };
  const events = [
    { type: "utterance", t: 1000, text: "左のやつを取って" },
    { type: "remove", t: 2000, id: "1" },
    { type: "add", t: 2000, object },
    { type: "attributes", t: 2000, id: "2", attributes: { color: "red" } },
    { type: "position", t: 2500, id: "4", center: [600, 500] },
    { type: "utterance", t: 3000, text: "保存を赤いのの右に置いて" },
  ];
  const { page } = await openScene(context, JSON.stringify({ ...SCENE, events }));
  const pieces = () => page.$$eval("#board .piece", (all) => all.map((piece) => piece.dataset.id).join(""));
  await settled(page);
  assert.deepEqual(await marksOf(page), ["左のやつ=1?", "保存=4?", "赤いの=2?"]);
  assert.equal(await pieces(), "123");
  await page.keyboard.press("4");
  assert.equal((await marksOf(page))[0], "左のやつ=1?", "4 is not there yet");

  await page.keyboard.press("Enter");
  await settled(page);
  assert.equal(await pieces(), "234");
  assert.deepEqual(await textsOf(page, '[id^="piece-"]'), ["2", "3", "4"]);
  await clickPiece(page, "4");
  assert.deepEqual(mentionsIn(await savedText(page)), [
    ["左のやつ", 0, "1", true],
    ["保存", 0, "4", true],
  ]);
});
