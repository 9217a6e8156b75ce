// The demo on a small phone.
import assert from "node:assert/strict";
import { PHONE } from "./board-input.js";
import { retype, waitForText } from "./demo-page.js";
import { browserTest } from "./harness.js";

const viewport = { ...PHONE, height: 720 };

async function assertOnFirstScreen(page, ...selectors) {
  for (const selector of selectors) {
    const bottoms = await page.$$eval(selector, (all) =>
      all.map((one) => one.getBoundingClientRect().bottom + scrollY),
    );
    assert.ok(bottoms.length > 0 && Math.max(...bottoms) <= viewport.height, `${selector} ends at ${bottoms}`);
  }
}

for (const [language, ambiguous, unknown, solved] of [
  ["ja", "小さい三角を回して", "正方形をふわふわ右に", /完成/],
  ["en", "turn the small triangle", "move the square grumpily right", /Solved/],
]) {
  browserTest(`in ${language}, the board and every kind of reply share the first screen`, async ({ open }) => {
    const page = await open(`?lang=${language}#scene=broken`, { viewport });
    await page.waitForSelector("#play-notice.error");
    await assertOnFirstScreen(page, "#table", "#play-notice");
    for (const text of [ambiguous, unknown]) {
      await retype(page, "#instruction", text);
      await page.keyboard.press("Enter");
      await assertOnFirstScreen(page, "#reply .sentence", "#reply button");
    }
    for (let turn = 0; turn < 25 && !(await page.$(".solved")); turn++) {
      await page.$eval("#hint", (button) => button.click());
      await assertOnFirstScreen(page, "#reply button");
      await page.$eval("#reply .chip", (button) => button.click());
    }
    await waitForText(page, "#reply .sentence", solved);
    await assertOnFirstScreen(page, "#reply");

    await page.click("#computer-instructs");
    await page.waitForSelector(".secret");
    await assertOnFirstScreen(page, "#reply", "#table [data-tool]");

    await page.click('nav [href="#pointing"]');
    await page.waitForSelector("#answer p");
    await retype(page, "#expression", language === "ja" ? "小さい三角" : "the small triangle");
    await page.waitForSelector("#answer .choice");
    await assertOnFirstScreen(page, "#board", "#answer .choice");
  });
}

browserTest("every control is at least 44 pixels wide and high", async ({ open }) => {
  const page = await open("?lang=ja", { viewport });
  for (const [view, ready] of [
    ["play", ".silhouette"],
    ["pointing", "#answer p"],
    ["page", "#meant p"],
    ["omissions", "#filled button"],
  ]) {
    await page.click(`nav [href="#${view}"]`);
    await page.waitForSelector(ready);
    const small = await page.$$eval("a, button, select, textarea, input", (controls) =>
      controls.flatMap((control) => {
        const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
        const reach = Number.parseFloat(getComputedStyle(control, "::after").height) || 0;
        return width > 0 && Math.min(width, Math.max(height, reach)) < 43.9 ? control.outerHTML : [];
      }),
    );
    assert.deepEqual(small, [], view);
  }
});
