// What one click or one key does on the annotation page.
import assert from "node:assert/strict";
import { clickPiece, marksOf, pressWith, settled } from "./annotate-page.js";
import { mentionsIn, openScene, SCENE, savedText } from "./annotate-scene.js";
import { textsOf } from "./demo-page.js";
import { browserTest } from "./harness.js";

async function openChat(context, ...texts) {
  const events = texts.map((text, index) => ({ type: "utterance", t: 1000 * index, speaker: "solver", text }));
  const { page } = await openScene(context, JSON.stringify({ ...SCENE, events }));
  await settled(page);
  return page;
}

const referentsOf = async (page) => (await marksOf(page)).map((mark) => mark.split("=")[1]);
const pressedTags = (page) => textsOf(page, '#inspector [id^="tag-"][aria-pressed="true"]');

async function hold(page, key) {
  for (let press = 0; press < 2; press++) await page.keyboard.down(key);
  await page.keyboard.up(key);
  await settled(page);
}

browserTest("a plain click on a piece of a set means that piece alone", async (context) => {
  const page = await openChat(context, "左の正方形2つを取って");
  assert.deepEqual(await referentsOf(page), ["1 + 2?"]);
  await clickPiece(page, "1");
  assert.deepEqual(await referentsOf(page), ["1"]);
  assert.equal(mentionsIn(await savedText(page))[0][2], "1");
  await pressWith(page, "Shift", "Digit3");
  assert.deepEqual(await referentsOf(page), ["1 + 3"]);
  await page.keyboard.press("3");
  assert.deepEqual(await referentsOf(page), ["3"]);
  await page.click("#mode-set");
  await clickPiece(page, "2");
  assert.deepEqual(await referentsOf(page), ["2 + 3"], "a finger has no Shift");
});

browserTest("a double click acts once", async (context) => {
  const page = await openChat(context, "左のやつ", "右のやつ", "左のやつ", "右のやつ");
  await page.click("#accept", { count: 2 });
  await settled(page);
  assert.deepEqual(await referentsOf(page), ["1", "3?", "1?", "3?"]);
  await page.click("#decline", { count: 2 });
  await settled(page);
  assert.deepEqual(await referentsOf(page), ["1", "1?", "3?"]);
  await page.click("#tag-meta", { count: 2 });
  assert.ok((await pressedTags(page)).includes("meta"));
  await page.click("#mode-set");
  await clickPiece(page, "2", { count: 2 });
  assert.equal((await referentsOf(page))[1], "1 + 2");
  await page.click("#undo", { count: 2 });
  await settled(page);
  assert.deepEqual(await referentsOf(page), ["1", "3?", "1?", "3?"], "Undo is there to be pressed quickly");
});

browserTest("a key that is held down acts once", async (context) => {
  const page = await openChat(context, "左のやつ", "右のやつ", "左のやつ", "右のやつ", "左のやつ");
  await hold(page, "Enter");
  await hold(page, "Delete");
  await page.focus("#accept");
  await hold(page, "Enter");
  assert.deepEqual(await referentsOf(page), ["1", "1", "3?", "1?"]);
  await hold(page, "e");
  await hold(page, "2");
  assert.deepEqual(await referentsOf(page), ["1", "1", "2 / 3", "1?"]);
});
