// The annotation page on a study's server.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { marksOf, savingState, settled } from "./annotate-page.js";
import { assertAccessible, textsOf, waitForText } from "./demo-page.js";
import { browserTest } from "./harness.js";
import { PROGRAM, serveStudy } from "./study-tools.js";

/** A served study in which one pair of bots has solved one puzzle. */
async function rehearsedStudy(t) {
  const study = await serveStudy(t, "puzzles.per_pair = 1");
  await study.kill();
  study.run = (...args) =>
    execFileSync(PROGRAM, ["study", ...args, "--data", study.data], { encoding: "utf8", stdio: "pipe" });
  study.run("rehearse", "--pairs", "1", "--seconds", "2");
  await study.start();
  study.pageFor = (link) => new URL(`/www/annotate/?lang=en${new URL(link).hash}`, study.monitor).href;
  return study;
}

/** The researcher types a name. An annotator's link has it. */
async function annotateAs(open, study, name, { isInvited = false } = {}) {
  const page = await open(study.pageFor(isInvited ? study.run("annotator", name) : study.monitor));
  await page.waitForSelector("#catalogue a");
  await page.type("#annotator", isInvited ? "someone else" : `${name}\n`);
  await page.click("#catalogue a");
  await settled(page);
  return page;
}

/** Gives the current expression this piece, and goes on. */
async function label(page, piece) {
  await page.keyboard.press(piece);
  await settled(page);
  await page.keyboard.press("Enter");
}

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
