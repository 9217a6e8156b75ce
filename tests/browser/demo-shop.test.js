// The demo's view "On a page".
import assert from "node:assert/strict";
import { assertAccessible, retype, textsOf, waitForText } from "./demo-page.js";
import { browserTest } from "./harness.js";

const PHONE = { width: 360, height: 740 };

/** What the first four examples give, in each language. */
const ANSWERS = {
  en: [/^You mean “Add” \(Teapot\)/, /^You mean “Checkout”/, /^You mean “Teapot”/, /^Which.*“Remove”.*“Remove”/],
  ja: [/^ティーポットの「追加」ですね/, /「レジに進む」ですね/, /^「ティーポット」ですね/, /^どれ.*「削除」.*「削除」/],
};

async function openShop(open, language, options) {
  const page = await open(`?lang=${language}#page`, options);
  await waitForText(page, "#meant", /%/);
  return page;
}

const isMarked = (page, selector) =>
  page.$eval(selector, (element) => {
    const [box, ...marks] = [element, ...document.querySelectorAll(".mark")].map((one) => one.getBoundingClientRect());
    const sides = ["left", "top", "right", "bottom"];
    return marks.some((mark) => sides.every((side) => Math.abs(mark[side] - box[side]) < 2));
  });

for (const [language, viewport] of [["en"], ["ja"], ["en", PHONE], ["ja", PHONE]]) {
  browserTest(`the shop's examples work in ${language}${viewport ? " on a phone" : ""}`, async ({ open }) => {
    const page = await openShop(open, language, { viewport });
    assert.ok(await isMarked(page, "#shop article:nth-child(2) button"));
    await assertAccessible(page);
    for (const [index, answer] of ANSWERS[language].entries()) {
      await page.evaluate(() => scrollTo(0, 0));
      await page.click(`#requests button:nth-child(${index + 1})`);
      await waitForText(page, "#meant", answer);
    }
  });
}

browserTest("a visitor chooses between two answers, refers back, and sees what was read", async ({ open }) => {
  const page = await openShop(open, "en");
  await retype(page, "#request", "the remove button");
  assert.equal((await textsOf(page, ".mark.unsure")).length, 2);
  await page.click("#meant button::-p-text(Clock)");
  await waitForText(page, "#meant", /^Noted/);
  await retype(page, "#request", "it");
  await waitForText(page, "#meant", /^You mean “Remove” \(Clock\)/);
  assert.deepEqual((await textsOf(page, "#element-attributes dd")).slice(0, 3), [
    "button",
    "Remove",
    "Clock; Cart; × 1",
  ]);
});

browserTest("the answer follows the cursor, clicks and the shop's changes", async ({ open }) => {
  const page = await openShop(open, "en");
  await retype(page, "#request", "this");
  await page.hover("#shop article:nth-child(5) h2");
  await waitForText(page, "#meant", /^You mean “Desk lamp”/);
  await page.click("#shop article:nth-child(3) button");
  await retype(page, "#request", "the one I clicked");
  await waitForText(page, "#meant", /^You mean “Add” \(Umbrella\)/);
  await retype(page, "#request", "the remove button for the umbrella");
  await waitForText(page, "#meant", /^You mean “Remove” \(Umbrella\)/);
  await page.click("#language");
  await retype(page, "#request", "雨傘の削除ボタン");
  await waitForText(page, "#meant", /^雨傘の「削除」ですね/);
});

browserTest("the shop answers without the meanings, and says that they are missing", async ({ open }) => {
  const prepare = (page) =>
    page.evaluateOnNewDocument(() => {
      const { fetch } = window;
      window.fetch = (url, options) =>
        `${url}`.endsWith("meanings.bin") ? Promise.reject(new TypeError("offline")) : fetch(url, options);
    });
  const page = await openShop(open, "en", { prepare });
  await waitForText(page, "#meanings-status", /could not be loaded/);
  await retype(page, "#request", "the backpack card");
  await waitForText(page, "#meant", /^You mean “Backpack”/);
});

browserTest(
  "the meanings are downloaded for this view alone, and find labels across languages",
  async ({ open, requests }) => {
    const downloads = () => requests.filter((url) => url.endsWith("meanings.bin")).length;
    const page = await open("?lang=en#pointing");
    await waitForText(page, "#answer", /%/);
    assert.equal(downloads(), 0);
    await page.click("nav [href='#page']");
    await waitForText(page, "#meanings-status", /is loaded/);
    assert.equal(downloads(), 1);
    await page.click("#requests button:last-child");
    await waitForText(page, "#meant", /^You mean “Backpack”/);
    await page.click("#language");
    await waitForText(page, "#meant", /^「雨傘」ですね/);
  },
);
