// The demo's game, as a visitor plays it. What the computer makes of wordings is tested in tests/node/.
import assert from "node:assert/strict";
import { confirmConversion, drag, middleOf, onScreen, outlineOf, PHONE, placeOf } from "./board-input.js";
import {
  assertAccessible,
  boardOf,
  catchDownloads,
  chooseFile,
  movedSince,
  openGame,
  retype,
  temporaryFile,
  textsOf,
  waitForText,
} from "./demo-page.js";
import { browserTest } from "./harness.js";

async function say(page, text) {
  await retype(page, "#instruction", text);
  await page.keyboard.press("Enter");
}

const focusPiece = (page, id) => page.$eval(`.piece[data-id="${id}"]`, (piece) => piece.focus());

const sentenceOf = async (page) => (await textsOf(page, "#reply .sentence")).join();

browserTest("fills in what is unsaid, takes “no”, asks, and refuses nonsense", async ({ open, requests }) => {
  const page = await openGame(open, "?lang=ja");
  const opening = await boardOf(page);
  await page.waitForSelector(".ghost");
  await assertAccessible(page);
  await page.click("#send");
  assert.deepEqual(await movedSince(page, opening), ["1"]);
  await say(page, "違う");
  assert.deepEqual(await movedSince(page, opening), ["2"]);

  const [x] = middleOf(await outlineOf(page, "2"));
  await page.click("#instructions ::-p-text(もう少し左)");
  assert.deepEqual(await textsOf(page, "#reply .heard, #reply ins"), ["青い三角をもう少し左", "青い三角を"]);
  assert.equal(Math.round(x - middleOf(await outlineOf(page, "2"))[0]), 20);

  const before = await boardOf(page);
  await say(page, "<b>バナナ</b>");
  assert.deepEqual(await textsOf(page, "#reply .heard"), ["<b>バナナ</b>"]);
  assert.match(await sentenceOf(page), /知らないことば.*バナナ/);
  await say(page, "小さい三角を下げて");
  assert.match(await sentenceOf(page), /^「紫の三角」と「ピンクの三角」の、どちら/);
  assert.deepEqual(await movedSince(page, before), []);
  await page.click("#language");
  assert.match(await sentenceOf(page), /^Do you mean “the purple triangle”/);
  await assertAccessible(page);
  await page.click('.choice:has([data-ids="4"])');
  assert.deepEqual(await movedSince(page, before), ["4"]);
  await page.click("#undo-move");
  assert.deepEqual(await movedSince(page, before), []);
  assert.deepEqual(
    requests.filter((url) => /models\/|text_bg/.test(url)),
    [],
  );
});

browserTest("on a phone, taps say “this” and “here”, and hints lead to the solution", async ({ open }) => {
  const page = await openGame(open, "?lang=en", PHONE);
  assert.ok(await page.$eval("#reply .headline", (line) => line.getBoundingClientRect().bottom < innerHeight));
  await page.touchscreen.tap(...(await placeOf(page, "6")));
  await page.touchscreen.tap(...(await onScreen(page, [500, 70])));
  await say(page, "put this here");
  assert.ok(Math.hypot(...middleOf(await outlineOf(page, "6")).map((place, axis) => place - [500, 70][axis])) < 20);

  for (let turn = 0; turn < 25 && !(await page.$(".solved")); turn++) {
    await page.$eval("#hint", (button) => button.click());
    await page.$eval("#reply .chip", (button) => button.click());
  }
  assert.equal(await sentenceOf(page), "Solved: duck!");
  await assertAccessible(page);
  await say(page, "next puzzle");
  await waitForText(page, "#goal-name", /bridge/);
});

browserTest("in the reverse game, following the computer's words places a piece", async ({ open }) => {
  const page = await openGame(open, "?lang=en");
  await page.click("#computer-instructs");
  await waitForText(page, "#goal-name", /secret/);
  assert.equal(await page.$eval(".silhouette", (goal) => getComputedStyle(goal).display), "none");
  await assertAccessible(page);
  await page.click("#hint");
  const id = await page.$eval(".board-halo", (halo) => halo.dataset.id);
  await focusPiece(page, id === "3" ? "4" : "3");
  await page.keyboard.press("r");
  assert.match(await sentenceOf(page), /^Not that one\./);

  for (let turn = 0; turn < 30 && !/^Good/.test(await sentenceOf(page)); turn++) {
    const words = (await sentenceOf(page)).replace(/^.*(?=Turn|Move)/, "");
    await focusPiece(page, id);
    if (words.startsWith("Turn"))
      await page.click(`[data-tool="${/counterclockwise/.test(words) ? "left" : "right"}"]`);
    else {
      const way = /(up|down|(up and |down and )?to the (left|right))\.$/.exec(words)[0];
      const distance = /a little/.test(words) ? 35 : 100;
      const [x, y] = middleOf(await outlineOf(page, id));
      const [dx, dy] = [/right/.test(way) - /left/.test(way), /down/.test(way) - /up/.test(way)];
      await drag(page, id, [x + dx * distance, y + dy * distance]);
    }
  }
  assert.deepEqual(await textsOf(page, "#placed"), ["1 of 7 in place"]);
});

browserTest("a link and a file give the scene back, and a bad one loses nothing", async ({ open, t }) => {
  const page = await openGame(open, "?lang=en");
  await say(page, "turn the red one and put it left of the green one");
  const board = await boardOf(page);
  await page.click("#share");
  await page.waitForSelector("#link:not([hidden])");
  const link = await page.$eval("#link", (field) => field.value);
  await catchDownloads(page);
  await page.click("#save-scene");
  const file = await page.evaluate(() => saved);

  const other = await openGame(open, link);
  await waitForText(other, "#play-notice", /^Opened the link/);
  assert.deepEqual(await boardOf(other), board);
  await say(other, "flip the orange one");
  await chooseFile(other, "#scene-file", temporaryFile(t, "<i>.json", "id,x\n1,2"));
  await waitForText(other, "#play-notice.error", /^Cannot open <i>\.json: it is not a scene/);
  await chooseFile(other, "#scene-file", temporaryFile(t, "huge.json", Buffer.alloc(20_000_001)));
  await waitForText(other, "#play-notice.error", /larger than 20 MB/);
  assert.deepEqual(await movedSince(other, board), ["7"]);
  await chooseFile(other, "#scene-file", temporaryFile(t, "mine.json", `\uFEFF\r\n${file}\r\n`));
  await waitForText(other, "#play-notice", /^Opened mine\.json/);
  assert.deepEqual(await boardOf(other), board);
});

browserTest("a reload or Back keeps the board, the talk, the open question and the draft", async ({ open, site }) => {
  const page = await openGame(open, "?lang=en");
  const opening = await boardOf(page);
  await say(page, "turn the red one");
  await say(page, "lower the small triangle");
  await say(page, "the frobby one");
  const shown = async () => [
    await boardOf(page),
    await textsOf(page, "#reply p, #earlier li"),
    await page.$$eval("#reply .choice, #instruction", (all) => all.map((one) => one.value)),
  ];
  const before = await shown();
  assert.deepEqual(before[2], ["the frobby one", "", ""]);
  await page.reload();
  await page.waitForSelector(".silhouette");
  assert.deepEqual(await shown(), before);
  await page.goto(`${site}www/annotate/`);
  await page.evaluate(() => history.back());
  await page.waitForSelector(".silhouette");
  assert.deepEqual(await shown(), before);

  await say(page, "pink");
  assert.deepEqual(await movedSince(page, opening), ["1", "5"]);
  await page.click("#undo-move");
  await page.click("#undo-move");
  assert.deepEqual(await movedSince(page, opening), []);
});

browserTest("of a game kept by another version the board is resumed, and a broken one is dropped", async ({ open }) => {
  const page = await openGame(open, "?lang=en");
  const opening = await boardOf(page);
  await say(page, "turn the red one");
  for (const [change, moved] of [
    [{ version: 2, past: "of another form" }, ["1"]],
    [{ scene: { objects: [] } }, []],
  ]) {
    await page.evaluateOnNewDocument((change) => {
      const kept = JSON.parse(sessionStorage.getItem("kosoado game"));
      sessionStorage.setItem("kosoado game", JSON.stringify({ ...kept, ...change }));
    }, change);
    await page.reload();
    await page.waitForSelector(".silhouette");
    assert.deepEqual([await movedSince(page, opening), await textsOf(page, "#earlier li")], [moved, []]);
  }
});

browserTest(
  "the reverse game's goal stays secret in a link, and moves made since outlive a reload",
  async ({ open }) => {
    const page = await openGame(open, "?lang=en");
    await page.click("#computer-instructs");
    await waitForText(page, "#goal-name", /secret/);
    await page.click("#share");
    await page.waitForSelector("#link:not([hidden])");

    const other = await openGame(open, await page.$eval("#link", (field) => field.value));
    await waitForText(other, "#play-notice", /^Opened the link/);
    const shared = await boardOf(other);
    assert.deepEqual(shared, await boardOf(page));
    await focusPiece(other, "3");
    await other.keyboard.press("r");
    await other.reload();
    await waitForText(other, "#goal-name", /secret/);
    assert.equal(await other.$eval(".silhouette", (goal) => getComputedStyle(goal).display), "none");
    assert.deepEqual(await movedSince(other, shared), ["3"]);
  },
);

browserTest(
  "the Enter that confirms a conversion moves nothing",
  async ({ open }) => {
    const page = await openGame(open, "?lang=ja");
    const opening = await boardOf(page);
    await retype(page, "#instruction", "");
    await confirmConversion(page, "赤を回して");
    assert.deepEqual(await movedSince(page, opening), []);
    await page.keyboard.press("Enter");
    assert.deepEqual(await movedSince(page, opening), ["1"]);
  },
  { only: "chromium" },
);
