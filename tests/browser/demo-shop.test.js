// The demo's view "On a page".
import assert from "node:assert/strict";
import { assertAccessible, retype, textsOf, waitForText } from "./demo-page.js";
import { browserTest } from "./harness.js";

const PHONE = { width: 360, height: 740 };

/** What the first seven examples give, in each language. */
const ANSWERS = {
  en: [
    /^You mean “Add” \(Teapot\)/,
    /^Add “Teapot” to the cart/,
    /^You mean “Checkout”/,
    /^You mean “Teapot”/,
    /^Which.*“Remove”.*“Remove”/,
    /^Remove “Clock” from the cart. Add “Umbrella”/,
    /^Which.*“Add”.*“Add”/,
  ],
  ja: [
    /^ティーポットの「追加」ですね/,
    /^「ティーポット」をカートに入れます/,
    /「レジに進む」ですね/,
    /^「ティーポット」ですね/,
    /^どれ.*「削除」.*「削除」/,
    /^「時計」をカートから出します。 「雨傘」をカートに入れます/,
    /^どれ.*「追加」.*「追加」/,
  ],
};

/** Each turn: what is said, the reply, and the cart after it. The cart begins with a mug and a clock. */
const TURNS = {
  en: [
    ["add the teapot to the cart", /^Added “Teapot”/, "Mug Clock Teapot"],
    ["no, the umbrella", /^Added “Umbrella”.*taken back/, "Mug Clock Umbrella"],
    ["remove the mug", /^Removed “Mug”/, "Clock Umbrella"],
    ["no", /^Which/, "Mug Clock Umbrella"],
    ["the clock", /^Removed “Clock”/, "Mug Umbrella"],
    ["remove the teapot", /^The cart does not have “Teapot”/, "Mug Umbrella"],
    ["press the add button", /^Which do you mean/, "Mug Umbrella"],
    ["the one for the backpack", /^Pressed “Add” \(Backpack\)/, "Mug Umbrella Backpack"],
    ["undo", /^Undone/, "Mug Umbrella"],
    ["polish the mug", /polish/, "Mug Umbrella"],
  ],
  ja: [
    ["ティーポットをカートに入れて", /^「ティーポット」をカートに入れました/, "マグカップ 時計 ティーポット"],
    ["違う、雨傘", /^「雨傘」をカートに入れました.*取り消しました/, "マグカップ 時計 雨傘"],
    ["リュックも", /^「リュック」をカートに入れました/, "マグカップ 時計 雨傘 リュック"],
    ["それ消して", /^「リュック」をカートから出しました/, "マグカップ 時計 雨傘"],
    ["削除ボタンを押して", /^どれのことですか/, "マグカップ 時計 雨傘"],
    ["時計の", /「削除」を押しました/, "マグカップ 雨傘"],
    ["雨傘は消さないで", /^何も変えません/, "マグカップ 雨傘"],
  ],
};

const cartOf = async (page) => (await textsOf(page, "#shop .cart li span")).join(" ");

async function say(page, text, reply) {
  await retype(page, "#request", text);
  await page.keyboard.press("Enter");
  await waitForText(page, "#meant", reply);
}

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

for (const [language, turns] of Object.entries(TURNS)) {
  browserTest(`the shop takes instructions, answers and corrections in ${language}`, async ({ open }) => {
    const page = await openShop(open, language);
    for (const [text, reply, cart] of turns) {
      await say(page, text, reply);
      assert.equal(await cartOf(page), cart, text);
    }
    await assertAccessible(page);
  });
}

browserTest("on a phone, a question's buttons are whole, and one answers it", async ({ open }) => {
  const page = await openShop(open, "ja", { viewport: PHONE });
  await retype(page, "#request", "追加ボタンを押して");
  await waitForText(page, "#meant", /^どれ.*追加.*追加.*追加/);
  assert.ok(await page.$$eval("#meant button", (all) => all.every((one) => one.scrollWidth <= one.clientWidth)));
  await page.click("#meant button::-p-text(ティーポット)");
  await waitForText(page, "#meant", /を押しました/);
  assert.equal(await cartOf(page), "マグカップ 時計 ティーポット");
});

browserTest("what was done by hand is not taken back", async ({ open }) => {
  const page = await openShop(open, "en");
  await say(page, "add the teapot", /^Added/);
  await page.click("#shop article:nth-child(3) button");
  await say(page, "undo", /^There is nothing to undo/);
  assert.equal(await cartOf(page), "Mug Clock Teapot Umbrella");
});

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

browserTest(
  "the shop answers without the meanings and its actions, and says that they are missing",
  async ({ open }) => {
    const prepare = (page) =>
      page.evaluateOnNewDocument(() => {
        const { fetch } = window;
        window.fetch = (url, options) =>
          /(meanings.bin|actions.txt)$/.test(url) ? Promise.reject(new TypeError("offline")) : fetch(url, options);
      });
    const page = await openShop(open, "en", { prepare });
    await waitForText(page, "#meanings-status", /meanings could not be loaded.*actions could not be loaded/);
    await retype(page, "#request", "the backpack card");
    await waitForText(page, "#meant", /^You mean “Backpack”/);
  },
);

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
