// The transcript of a spoken dialogue, on a study's server.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { marksOf, pressWith, savingState, selectWords, settled, soundLoaded, waveformBox } from "./annotate-page.js";
import { annotateAs, label, rehearsedStudy } from "./annotate-study.js";
import { assertAccessible, retype, temporaryFile, textsOf, waitForText } from "./demo-page.js";
import { browserTest } from "./harness.js";

const REFUSED = /Failed to load resource/;
const WITH_VOICE = ["--voice", "--seconds", "6"];

/** Bots type while they make sound. Without their messages, the dialogue is as people leave it. */
async function spokenStudy(t) {
  const study = await rehearsedStudy(t, WITH_VOICE);
  const forget = "DELETE FROM events WHERE type IN ('utterance', 'mention')";
  const program = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
  execFileSync("python3", ["-c", program, join(study.data, "study.sqlite"), forget]);
  return study;
}

/** The solver's lines are as Whisper writes them, with a wrong word. */
async function recognisedStudy(t) {
  const study = await spokenStudy(t);
  const segment = (...timed) => {
    const words = timed.map(([word, start, end]) => ({ word, start, end }));
    return { start: words[0].start, end: words.at(-1).end, text: words.map(({ word }) => word).join(""), words };
  };
  const segments = [
    segment(["大きい", 0.2, 0.6], ["参画を", 0.6, 1], ["右に", 1, 1.3]),
    segment(["そして", 2, 2.3], ["それを", 2.8, 3.1], ["回して", 3.1, 3.5]),
  ];
  study.run("import", temporaryFile(t, "D0001.solver.json", JSON.stringify({ segments })));
  return study;
}

async function listenAs(open, study, name) {
  const page = await annotateAs(open, study, name, { isInvited: true });
  await soundLoaded(page);
  return page;
}

function exported(study) {
  study.run("export", "--out", join(study.data, "corpus"));
  return JSON.parse(readFileSync(join(study.data, "corpus/scenes.jsonl"), "utf8")).events;
}
const linesIn = (events) =>
  events.filter(({ spoken }) => spoken).map(({ speaker, t, sent, text }) => `${speaker} ${t}-${sent} ${text}`);
const mentionsIn = (events) =>
  events.filter(({ type }) => type === "mention").map(({ t, text, ids }) => `${t} ${text}=${ids}`);

const confirmedOf = async (page) => (await marksOf(page)).filter((mark) => !mark.endsWith("?"));
const formOf = (page) => page.$$eval("#line :is(select, input, textarea)", (all) => all.map(({ value }) => value));

/** Waits until the transcript has these lines, and no change is under way. */
async function showsLines(page, ...texts) {
  await page.waitForFunction(
    (wanted) =>
      [...document.querySelectorAll("#transcript .words")].map((line) => line.textContent).join("|") === wanted &&
      document.querySelector("#line").ariaBusy !== "true",
    {},
    texts.join("|"),
  );
  await settled(page);
}

const openLine = (page, index) => page.click(`#transcript li:nth-child(${index + 1}) .pencil`);

async function correct(page, index, text) {
  await openLine(page, index);
  await retype(page, "#line-text", text);
  await page.keyboard.press("Enter");
}

/** Labels 大きい参画 as piece 1 and それ as piece 2. */
async function labelBoth(page) {
  await selectWords(page, 0, "大きい参画");
  await page.keyboard.press("1");
  await settled(page);
  await page.click("#transcript li:nth-child(2) mark");
  await label(page, "2");
  await savingState(page, "saved");
}

browserTest("labels and word times outlast a correction, a split, a join and their undoing", async (tools) => {
  const study = await recognisedStudy(tools.t);
  const page = await listenAs(tools.open, study, "aki");
  await labelBoth(page);

  await correct(page, 0, "えっと　大きい三角を右に");
  const first = "えっと 大きい三角を右に";
  await showsLines(page, first, "そしてそれを回して");
  await openLine(page, 1);
  await page.$eval("#line-text", (field) => field.setSelectionRange(3, 3));
  await pressWith(page, "Shift", "Enter");
  await showsLines(page, first, "そして", "それを回して");
  await openLine(page, 0);
  await page.click("#line-join");
  await showsLines(page, `${first}そして`, "それを回して");
  assert.deepEqual(await confirmedOf(page), ["大きい三角=1", "それ=2"]);
  const events = exported(study);
  assert.deepEqual(linesIn(events), [`solver 200-2800 ${first}そして`, "solver 2800-3500 それを回して"]);
  assert.deepEqual(mentionsIn(events), ["200 大きい三角=1", "2800 それ=2"]);

  const history = [
    [first, "そして", "それを回して"],
    [first, "そしてそれを回して"],
    ["大きい参画を右に", "そしてそれを回して"],
  ];
  for (const lines of history) {
    await pressWith(page, "Control", "z");
    await showsLines(page, ...lines);
  }
  assert.deepEqual(mentionsIn(exported(study)), ["200 大きい参画=1", "2800 それ=2"]);
  await page.click("#redo");
  await showsLines(page, ...history[1]);
  assert.equal(tools.requests.filter((address) => address.includes("/sound/")).length, 2);
});

browserTest("a transcript is typed from nothing, and no reload or outage loses a line", async ({ open, allow, t }) => {
  allow(REFUSED);
  const study = await spokenStudy(t);
  const page = await listenAs(open, study, "aki");
  await waitForText(page, "#inspector", /no transcript yet/);
  await page.focus("#transcript");
  await page.keyboard.press(" ");
  await page.waitForFunction(() => document.querySelector("audio").currentTime > 1);
  await page.keyboard.press("n");
  const [, start, end] = await formOf(page);
  assert.ok(0 <= Number(start) && Number(start) < Number(end), `${start} to ${end}`);
  await page.keyboard.press("Enter");
  await waitForText(page, "#line-error", /Type what was said/);
  await page.select("#line-speaker", "solver");
  await retype(page, "#line-text", "それを回して");
  await retype(page, "#line-start", "０．５");
  await retype(page, "#line-end", "soon\n");
  await waitForText(page, "#line-error", /a later end/);
  await retype(page, "#line-end", "2");
  await assertAccessible(page);

  await page.reload();
  await soundLoaded(page);
  assert.deepEqual(await formOf(page), ["solver", "0.5", "2", "それを回して"]);
  await study.kill();
  await page.click("#line-save");
  await waitForText(page, "#line-error", /cannot be reached/);
  await study.start();
  await page.keyboard.press("Enter");
  await showsLines(page, "それを回して");

  const { x, y, width, height } = await waveformBox(page);
  const second = Math.max(100, width / (await page.$eval("audio", (voice) => voice.duration)));
  const dragInLowerLane = async (from, to) => {
    await page.mouse.move(x + second * from, y + 0.9 * height);
    await page.mouse.down();
    await page.mouse.move(x + second * to, y + 0.9 * height, { steps: 8 });
    await page.mouse.up();
  };
  await dragInLowerLane(1, 2);
  await dragInLowerLane(Number((await formOf(page))[2]) - 0.02, 3);
  const [speaker, ...times] = await formOf(page);
  assert.equal(speaker, "operator");
  assert.ok(Math.abs(times[0] - 1) < 0.2 && Math.abs(times[1] - 3) < 0.2, `${times}`);
  await page.keyboard.type("<b>はい</b>");
  await page.select("#line-speaker", "solver");
  await page.click("#line-save");
  await waitForText(page, "#line-error", /overlaps another/);
  await page.select("#line-speaker", "operator");
  await pressWith(page, "Alt", "ArrowUp");
  await showsLines(page, "それを回して", "<b>はい</b>");
  assert.equal((await formOf(page))[3], "それを回して");
  assert.deepEqual(linesIn(exported(study)), [
    "solver 500-2000 それを回して",
    `operator ${Math.round(1000 * times[0])}-${Math.round(1000 * times[1])} <b>はい</b>`,
  ]);
});

browserTest("two annotators share a transcript, and no label goes without consent", async ({ open, allow, t }) => {
  allow(REFUSED);
  const study = await recognisedStudy(t);
  const aki = await listenAs(open, study, "aki");
  const ben = await listenAs(open, study, "ben");
  await correct(ben, 1, "あの、そしてそれを回して");
  await showsLines(ben, "大きい参画を右に", "あの、そしてそれを回して");

  await aki.bringToFront();
  await aki.click("#transcript li:nth-child(2) mark");
  await aki.keyboard.press("2");
  await showsLines(aki, "大きい参画を右に", "あの、そしてそれを回して");
  assert.deepEqual(await confirmedOf(aki), ["それ=2"]);
  await correct(aki, 0, "大きい三角を右に");
  await showsLines(aki, "大きい三角を右に", "あの、そしてそれを回して");

  await ben.bringToFront();
  await correct(ben, 0, "大きい三角を左に");
  await waitForText(ben, "#line-error", /changed this line to “大きい三角を右に”/);
  await ben.keyboard.press("Enter");
  await showsLines(ben, "大きい三角を左に", "あの、そしてそれを回して");
  await openLine(ben, 1);
  await ben.click("#line-remove");
  await waitForText(ben, "#line-error", /Only the researcher.*aki's label "それ"/);
  await ben.click("#language");
  await waitForText(ben, "#line-error", /研究者だけ/);
  assert.equal(await ben.$eval("#line-drop", (button) => button.hidden), true);

  await aki.bringToFront();
  await aki.click("#show-comparison");
  await showsLines(aki, "大きい三角を左に", "あの、そしてそれを回して");
  await openLine(aki, 1);
  await aki.click("#line-remove", { count: 2, delay: 200 });
  await waitForText(aki, "#line-error", /Nothing was changed.*aki's label "それ"/);
  assert.equal(mentionsIn(exported(study)).length, 1);
  await aki.click("#line-drop");
  await showsLines(aki, "大きい三角を左に");
  assert.deepEqual(mentionsIn(exported(study)), []);
});

browserTest("a rehearsal's typed messages are labelled beside its sound, but not corrected", async ({ open, t }) => {
  const page = await listenAs(open, await rehearsedStudy(t, WITH_VOICE), "aki");
  await label(page, "1");
  await savingState(page, "saved");
  assert.equal((await confirmedOf(page)).length, 1);
  assert.deepEqual(await textsOf(page, ".pencil, #line-tools:not([hidden])"), []);
});
