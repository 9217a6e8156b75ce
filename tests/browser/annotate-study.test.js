// The annotation page on a study's server.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { clickPiece, marksOf, savingState, settled } from "./annotate-page.js";
import { annotateAs, label, rehearsedStudy } from "./annotate-study.js";
import { assertAccessible, textsOf, waitForText } from "./demo-page.js";
import { browserTest } from "./harness.js";
import { serveStudy } from "./study-tools.js";

browserTest("two annotators compare their labels, and only what they agree on is exported", async ({ open, t }) => {
  const study = await rehearsedStudy(t);
  const aki = await annotateAs(open, study, "Aki");
  for (const piece of ["1", "2"]) await label(aki, piece);
  await savingState(aki, "saved");
  const ben = await annotateAs(open, study, "Ben", { isInvited: true });
  assert.ok(
    (await marksOf(ben)).every((mark) => mark.endsWith("?")),
    "each works alone",
  );
  for (const piece of ["1", "3"]) await label(ben, piece);
  await savingState(ben, "saved");

  const exported = () => {
    study.run("export", "--out", join(study.data, "corpus"));
    const { events } = JSON.parse(readFileSync(join(study.data, "corpus/scenes.jsonl"), "utf8"));
    return events.filter(({ confirmed }) => confirmed).map(({ ids, annotators }) => `${ids} ${annotators}`);
  };
  assert.deepEqual(exported(), ["1 aki,ben"]);
  await ben.click("#show-comparison");
  await waitForText(ben, "#comparison h2", /^1 disagreement$/);
  assert.deepEqual(await textsOf(ben, "#comparison td"), ["aki · ben", "2", "1.00", "0.50", "0.33"]);
  await assertAccessible(ben);
  await ben.click(".adopt");
  await waitForText(ben, "#comparison h2", /^0 disagreements$/);
  assert.deepEqual(exported(), ["1 aki,ben", "2 aki,ben"]);
});

browserTest("no label is lost to a stopped server or a second tab", async ({ open, allow, t }) => {
  allow(/Failed to load resource/);
  const study = await rehearsedStudy(t);
  const [first, second] = [await annotateAs(open, study, "aki"), await annotateAs(open, study, "aki")];
  await study.kill();
  for (const piece of ["4", "5"]) await label(second, piece);
  await savingState(second, "retrying");
  await study.start();
  await savingState(second, "saved");

  await first.bringToFront();
  await first.keyboard.press("6");
  await waitForText(first, "#error", /changed elsewhere/);
  await first.reload();
  await settled(first);
  const confirmed = (await marksOf(first)).filter((mark) => !mark.endsWith("?"));
  assert.deepEqual(
    confirmed.map((mark) => mark.at(-1)),
    ["4", "5"],
  );
});

browserTest("what one turned down or left out after their last label is a disagreement", async ({ open, t }) => {
  const study = await rehearsedStudy(t);
  const aki = await annotateAs(open, study, "aki");
  for (const piece of ["1", "2", "3"]) await label(aki, piece);
  await savingState(aki, "saved");
  const ben = await annotateAs(open, study, "ben");
  await label(ben, "1");
  const [words] = await textsOf(ben, "#inspector h2");
  await ben.keyboard.press("Delete");
  await savingState(ben, "saved");
  await ben.click("#show-comparison");
  await waitForText(ben, "#comparison h2", /^2 disagreements$/);
  const ofBen = await textsOf(ben, ".disagreement li:last-child");
  assert.deepEqual(ofBen, [`benturned down “${words}”`, "bennot marked"]);
  assert.equal((await textsOf(ben, "#comparison td"))[2], "0.50");
  await ben.click(".adopt", { count: 2 });
  await waitForText(ben, "#comparison h2", /^1 disagreement$/);
});

/** Types over the name in the field. */
async function rename(page, name) {
  await page.$eval("#annotator", (field) => {
    field.focus();
    field.select();
  });
  await page.keyboard.type(name);
}

browserTest("nothing is saved under a name that the field no longer shows", async ({ open, allow, t }) => {
  allow(/Failed to load resource/);
  const study = await rehearsedStudy(t);
  const page = await annotateAs(open, study, "aki");
  await rename(page, "ben@lab");
  await clickPiece(page, "1");
  await waitForText(page, "#error", /annotator's name/);
  await page.keyboard.press("2");
  await page.keyboard.press("Delete");

  await page.reload();
  await waitForText(page, "#error", /annotator's name/);
  await rename(page, "ben\n");
  await settled(page);
  await label(page, "3");
  await savingState(page, "saved");
  await page.click("#back");
  await page.waitForSelector("#catalogue a");
  assert.deepEqual(await textsOf(page, "#catalogue .badge.confirmed"), ["ben 1"]);
});

browserTest("the server's refusals are worded in the page's language", async ({ open, allow, t }) => {
  allow(/Failed to load resource/);
  const study = await rehearsedStudy(t);
  const link = study.pageFor(study.run("annotator", "aki")).replace("lang=en", "lang=ja");
  const refused = [
    [`${link}&dialogue=99`, /^その対話はありません/],
    [`${link.replace("annotator=aki", "annotator=ben")}&dialogue=1`, /^このリンクは別の作業者用/],
    [`${link.replace("annotator=aki", "annotator=a@b")}&dialogue=1`, /^この名前は使えません/],
    [link.replace("secret=", "secret=x"), /^このリンクは使えません/],
  ];
  for (const [address, words] of refused) await waitForText(await open(address), "#error", words);

  const [stale, other] = [await annotateAs(open, study, "aki"), await annotateAs(open, study, "aki")];
  await label(other, "1");
  await savingState(other, "saved");
  await stale.bringToFront();
  await stale.keyboard.press("2");
  await waitForText(stale, "#error", /changed elsewhere/);
  await stale.click("#language");
  await waitForText(stale, "#error", /^このラベルは、別のタブ/);
  await study.kill();
  await stale.click("#back");
  await waitForText(stale, "#error", /^サーバーに接続できません/);
});

browserTest("recordings need the secret", async ({ open, allow, t }) => {
  allow(/Failed to load resource/);
  const study = await serveStudy(t, "");
  for (const path of ["corpus", "corpus/1", "corpus/1/agreement", "corpus/1/sheets/aki"]) {
    assert.equal((await fetch(new URL(`/api/${path}`, study.monitor))).status, 401);
  }
  await waitForText(
    await open(new URL("/www/annotate/#secret=wrong", study.monitor).href),
    "#error",
    /researcher's link/,
  );
});
