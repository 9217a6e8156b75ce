// What the participant's page shows for messages that a stand-in for the server's socket gives it.
import assert from "node:assert/strict";
import { browserTest } from "./harness.js";
import { at, doubleClick, press, say, serveStudy, textOf, typedIn } from "./study-tools.js";

const OBJECTS = [{ id: "1", outline: JSON.parse("[[100, 100], [200, 100], [100, 200]]") }];
const ITEM = { stage: "describe", round: 1, rounds: 2, objects: OBJECTS, ids: ["1"] };

function standIn() {
  window.acts = [];
  window.WebSocket = class {
    static OPEN = 1;
    readyState = 1;
    constructor() {
      window.socket = this;
    }
    send(text) {
      window.acts.push(...JSON.parse(text).entries.map(({ act }) => act.type));
    }
    close() {}
  };
}

const tell = (page, message) => page.evaluate((data) => window.socket.onmessage({ data }), JSON.stringify(message));

async function welcome(page, view, language = "en") {
  await page.waitForFunction(() => window.socket);
  await tell(page, { type: "welcome", seen: 0, language, title: "Study", samplesPerSecond: 65, longestText: 1000 });
  await tell(page, { type: "view", seen: 0, view });
  await at(page, view.stage);
}

async function openAt({ open, t }, view, { language, viewport } = {}) {
  const { link } = await serveStudy(t, "");
  const prepare = (page) => page.evaluateOnNewDocument(standIn);
  const page = await open(`${link}?PROLIFIC_PID=ann&SESSION_ID=one`, { prepare, viewport });
  await welcome(page, view, language);
  return page;
}

browserTest("a ready check that is asked again has its button back, which a double click misses", async (tools) => {
  const view = { stage: "ready", remainingMs: 45_000, accepted: false };
  const page = await openAt(tools, view);
  await doubleClick(page, "main .primary", () => tell(page, { type: "view", seen: 1, view }));
  assert.deepEqual(await page.evaluate(() => window.acts), ["ready"]);
  await press(page, "main .primary");
  assert.deepEqual(await page.evaluate(() => window.acts), ["ready", "ready"]);
});

browserTest("the question about leaving gives way to a ready check", async (tools) => {
  const page = await openAt(tools, { stage: "waiting", remainingMs: 60_000, away: false });
  await page.click("#leave");
  await page.waitForSelector("dialog[open]");
  await tell(page, { type: "view", seen: 0, view: { stage: "ready", remainingMs: 45_000, accepted: false } });
  await press(page, "main .primary");
  assert.deepEqual(await page.evaluate(() => window.acts), ["ready"]);
});

browserTest("a rejected answer can be sent again, and the reason is not shown in English", async (tools) => {
  const page = await openAt(tools, ITEM, { language: "ja" });
  await say(page, "左の三角");
  await tell(page, { type: "rejected", seq: 1, reason: "that does not answer item 1" });
  assert.match(await textOf(page, ".banner"), /^回答を保存できませんでした[^a-z]*$/);
  assert.equal(await typedIn(page), "左の三角");
  assert(await page.$(".composer:enabled"));
});

browserTest("a second submission inherits nothing, and a withdrawal clears the browser", async (tools) => {
  const page = await openAt(tools, ITEM);
  const first = page.url();
  await say(page, "private words");
  await page.goto(first.replace("=one", "=two"));
  await welcome(page, ITEM);
  assert.deepEqual([await typedIn(page), await page.evaluate(() => window.acts)], ["", []]);
  await tell(page, { type: "refused", reason: "repeated", language: "en" });
  assert.match(await textOf(page, "main"), /return this one/);

  const kept = () =>
    page.evaluate(() => JSON.stringify(Object.entries(localStorage).filter(([key]) => key.endsWith(" one"))));
  await page.goto(first);
  await page.waitForFunction(() => window.socket);
  assert.match(await kept(), /private words/);
  await tell(page, { type: "refused", reason: "withdrawn", language: "en" });
  assert.match(await textOf(page, "main"), /records have been erased/);
  await page.reload();
  assert.equal(await kept(), "[]");
});

browserTest("the last screen asks for a return where no reward is paid, and names only a real bonus", async (tools) => {
  const done = { stage: "done", outcome: "no_partner", code: "C0DE", url: "/complete", currency: "GBP" };
  const shown = async (pay) => textOf(await openAt(tools, { ...done, ...pay }), "main");
  const withBonus = await shown({ reward: 0, bonus: 1.5, mustReturn: true });
  assert.match(withBonus, /return your submission.*paid all the same.*C0DE.*Go to Prolific.*Bonus1\.50 GBP/);
  const without = await shown({ reward: 0, bonus: 0, mustReturn: true });
  assert(/return your submission/.test(without) && !/bonus|GBP/i.test(without), without);
  assert.doesNotMatch(await shown({ reward: 9, bonus: 0, mustReturn: false }), /return|bonus/i);
});

browserTest("in the smallest window the solver sees several lines of chat, even beside a hint", async (tools) => {
  const goal = [OBJECTS[0].outline];
  const status = { remainingMs: 9000, partnerAwayMs: null, idleMs: null, hints: goal, isClose: true, ending: null };
  const chat = ["右の大きい三角を", "これですか", "そう、それを左に"].map((text) => ({ speaker: "solver", text }));
  const view = {
    stage: "puzzle",
    dialogue: 1,
    round: 1,
    rounds: 4,
    role: "solver",
    objects: OBJECTS,
    chat,
    goal,
    status,
  };
  for (const language of ["ja", "en"]) {
    const page = await openAt(tools, view, { language, viewport: { width: 760, height: 480 } });
    const heightOf = (selector) => page.$eval(selector, (element) => element.getBoundingClientRect().height);
    assert((await heightOf(".messages")) >= 130 && (await heightOf(".goal svg")) >= 100);
    assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), 480);
  }
});
