// The mentions that a scene file already has, on the annotation page.
import assert from "node:assert/strict";
import { readFileSync, statSync, utimesSync } from "node:fs";
import { clickPiece, marksOf, pressWith, selectWords, settled } from "./annotate-page.js";
import { openScene, reopen, SCENE, savedText } from "./annotate-scene.js";
import { textsOf } from "./demo-page.js";
import { browserTest } from "./harness.js";

const said = (text) => ({ type: "utterance", t: 0, text });
const mention = (text, id, others) => ({ type: "mention", t: 0, text, ids: [id], ...others });
const savedEvents = async (page) => JSON.parse(await savedText(page)).events;

/** With proposals off, so that every mark is the file's. */
async function openEvents(context, events) {
  const { page, file } = await openScene(context, JSON.stringify({ ...SCENE, events }));
  await settled(page);
  await page.click("#proposing");
  await settled(page);
  return { page, file };
}

/** Clicks the end of a mark, where its referent is drawn. */
async function openMark(page, index) {
  const mark = (await page.$$("#transcript mark"))[index];
  const { width, height } = await mark.boundingBox();
  await mark.click({ offset: { x: width - 4, y: height / 2 } });
}

const NESTED = [said("箱の右の箱を取って"), mention("箱の右の箱", "2"), mention("箱", "1", { start: 0 })];

browserTest("nested mentions are shown, and each can be changed without the other", async (context) => {
  const { page } = await openEvents(context, NESTED);
  assert.deepEqual(await marksOf(page), ["箱の右の箱=2", "箱=1"]);
  await openMark(page, 1);
  await clickPiece(page, "2");
  await openMark(page, 0);
  await clickPiece(page, "3");
  assert.deepEqual(await marksOf(page), ["箱の右の箱=3", "箱=2"]);
  await selectWords(page, 0, "箱の右の箱を");
  await page.keyboard.press("Enter");
  const saved = (await savedEvents(page)).slice(1).map(({ text, ids }) => `${text}=${ids}`);
  assert.deepEqual(saved.sort(), ["箱=2", "箱の右の箱を=3"]);
});

browserTest("mentions that cross, come out of order or have no place are shown or counted", async (context) => {
  const events = [
    ...[said("あいうえお"), mention("お", "3"), mention("あいう", "1"), mention("うえ", "2")],
    ...[mention("あいう", "2"), mention("かき", "1"), said("ほげ")],
  ];
  const { page } = await openEvents(context, events);
  assert.deepEqual(await textsOf(page, "#transcript .words"), ["あいうえお", "ほげ"]);
  assert.deepEqual(await textsOf(page, "#transcript mark"), ["あいう", "う", "え", "お"]);
  assert.deepEqual(await textsOf(page, "#progress"), ["3 confirmed · 0 to review"]);
  assert.match((await textsOf(page, "#unplaced:not([hidden])"))[0], /: 2\./);
  await selectWords(page, 1, "ほげ");
  await clickPiece(page, "1");
  assert.deepEqual((await savedEvents(page)).slice(0, -1), events);
});

browserTest("an unconfirmed mention stays so until it is accepted or removed", async (context) => {
  const unconfirmed = { confirmed: false, annotators: [] };
  const mentions = ["1", "2", "3"].map((id) => mention("それ", id, unconfirmed));
  const { page, file } = await openEvents(context, [said("それとそれとそれ"), ...mentions]);
  assert.deepEqual(await marksOf(page), ["それ=1?", "それ=2?", "それ=3?"]);
  await page.keyboard.press("Delete");
  await page.keyboard.press("Enter");
  await reopen(page, file);
  assert.deepEqual(await marksOf(page), ["それ=2", "それ=3?"]);
  const saved = (await savedEvents(page)).slice(1).map(({ start, ids, confirmed }) => [start, ids[0], confirmed]);
  assert.deepEqual(saved, [
    [3, "2", true],
    [6, "3", false],
  ]);
});

browserTest("a changed mention loses the names of those who confirmed it", async (context) => {
  const confirmed = { confirmed: true, annotators: ["aki", "ben"], note: "kept" };
  const mentions = ["これ", "それ", "あれ"].map((text) => mention(text, "1", confirmed));
  const { page } = await openEvents(context, [said("これとそれとあれ"), ...mentions]);
  await openMark(page, 0);
  await clickPiece(page, "2");
  await openMark(page, 1);
  await page.click("#tag-dpr");
  await openMark(page, 2);
  for (const piece of ["2", "1"]) await clickPiece(page, piece);
  const saved = (await savedEvents(page)).slice(1).map(({ annotators, note }) => [annotators, note]);
  assert.deepEqual(saved, [
    [undefined, "kept"],
    [undefined, "kept"],
    [["aki", "ben"], "kept"],
  ]);
});

browserTest(
  "a released export keeps its mentions and everything else through an edit that is undone",
  async (context) => {
    const corpus = readFileSync(new URL("../fixtures/released/e2f8eb1/scenes.jsonl", import.meta.url), "utf8");
    const [line] = corpus.split("\n");
    const scene = JSON.parse(line);
    const { page } = await openScene(context, line);
    await settled(page);
    await page.click("#proposing");
    await settled(page);
    const marks = await marksOf(page);
    const mentions = scene.events.filter(({ type }) => type === "mention");
    assert.deepEqual(
      marks.map((mark) => [mark.split("=")[0], !mark.endsWith("?")]),
      mentions.map(({ text, confirmed }) => [text, confirmed]),
    );
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Delete");
    assert.equal((await marksOf(page)).length, marks.length - 1);
    await pressWith(page, "Control", "z");
    assert.deepEqual(JSON.parse(await savedText(page)), scene);
  },
);

browserTest("labels that the first release kept in the browser open whole", async (context) => {
  const events = [...NESTED, said("それとほげ"), mention("それ", "3", { confirmed: false })];
  const { page, file } = await openEvents(context, events);
  const label = (utterance, start, end, id) => ({
    ...{ utterance, start, end, ids: [id] },
    ...{ either: false, tags: [], proposed: false, confirmed: true },
  });
  utimesSync(file, 1_800_000_000, 1_800_000_000);
  const { size, mtimeMs } = statSync(file);
  const key = `kosoado ${JSON.stringify(["labels", 1, "scenes.json", size, mtimeMs, "0"])}`;
  const labels = [label(0, 0, 5, "3"), label(1, 0, 2, "3"), label(1, 3, 5, "1")];
  await page.evaluate((key, json) => localStorage.setItem(key, json), key, JSON.stringify(labels));
  await reopen(page, file);
  assert.deepEqual(await marksOf(page), ["箱の右の箱=3", "箱=1", "それ=3?", "ほげ=1"]);
});
