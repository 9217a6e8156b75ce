import assert from "node:assert/strict";
import { browserTest } from "./harness.js";

async function openExample(open) {
  const page = await open("www/example.html");
  await page.waitForSelector("input:focus");
  const meantBy = async (text) => {
    await page.$eval("input", (input) => input.select());
    await page.keyboard.type(text);
    return page.$$eval(".meant", (buttons) => buttons.map((button) => button.textContent));
  };
  return { page, meantBy };
}

browserTest("the example page finds buttons by label, place, colour and pointer", async ({ open }) => {
  const { page, meantBy } = await openExample(open);
  assert.deepEqual(await meantBy("保存ボタン"), ["保存"]);
  assert.deepEqual(await meantBy("保存の右のボタン"), ["印刷"]);
  assert.deepEqual(await meantBy("the red one"), ["削除"]);
  await page.hover("button:nth-child(3)");
  assert.deepEqual(await meantBy("これ"), ["印刷"]);
});

browserTest("a page's dialogue follows new and moved elements, and keeps its history", async ({ open }) => {
  const { page, meantBy } = await openExample(open);
  await page.click("button:nth-child(2)");
  await page.mouse.move(600, 500);
  await page.$eval("button", (first) => first.before(Object.assign(first.cloneNode(), { textContent: "新規" })));
  assert.deepEqual(await meantBy("一番左"), ["新規"]);
  assert.deepEqual(await meantBy("さっきクリックしたボタン"), ["保存"]);
  await page.$eval("button", (first) => first.parentElement.append(first));
  assert.deepEqual(await meantBy("一番右"), ["新規"]);
});
