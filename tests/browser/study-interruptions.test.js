// What a participant keeps through a lost network, a reload and a second tab.
import assert from "node:assert/strict";
import { browserTest } from "./harness.js";
import {
  at,
  chatOf,
  enter,
  gripOf,
  hasMessages,
  LOST_SOCKET,
  outlineOf,
  pairOf,
  press,
  QUICK,
  QUIZ,
  say,
  seats,
  secondTab,
  serveStudy,
  textOf,
  typedIn,
} from "./study-tools.js";

/** Lets a test cut one tab off. `window.sent` has what the tab has sent. */
const prepare = (page) =>
  page.evaluateOnNewDocument(() => {
    window.sent = [];
    window.WebSocket = class extends WebSocket {
      constructor(url) {
        super(window.isOffline ? `${url}-unreachable` : url);
        window.socket = this;
      }
      send(text) {
        window.sent.push(JSON.parse(text));
        super.send(text);
      }
    };
  });

async function goOffline(page) {
  await page.evaluate(() => Object.assign(window, { isOffline: true }).socket.close());
  await page.waitForSelector(".banner:not(:empty)");
}

async function goOnline(page) {
  await page.bringToFront();
  await page.evaluate(() => void Object.assign(window, { isOffline: false }));
  await page.waitForFunction(() => !document.querySelector(".banner").textContent);
}

const unsentOf = (page) => page.$$eval(".unsent", (quotes) => quotes.map((quote) => quote.textContent));
const holds = (page, text) =>
  page.waitForFunction((text) => document.querySelector("textarea")?.value === text, {}, text);

async function drag(page, id) {
  const grip = await gripOf(page, id);
  await page.mouse.move(grip.x, grip.y);
  await page.mouse.down();
  await page.mouse.move(500, 350, { steps: 3 });
  await page.mouse.up();
}

browserTest("an old tab leaves the newer one alone, and keeps what it could not send", async ({ open, allow, t }) => {
  allow(LOST_SOCKET);
  const [solver, old] = await pairOf(open, await serveStudy(t, QUICK), { prepare });
  await goOffline(old);
  await say(old, "unsent");
  await old.type("textarea", "half");
  const newer = await open(old.url());
  await at(newer, "puzzle");
  await say(newer, "from the newer");
  await hasMessages(solver, 1);

  await goOnline(old);
  assert.deepEqual(await unsentOf(old), ["unsent", "half"]);
  await say(newer, "still here");
  await hasMessages(solver, 2);
  await press(old, "main button");
  await holds(old, "unsent\nhalf");
  await say(old, "");
  await hasMessages(solver, 3);
  assert.deepEqual(await chatOf(solver), ["from the newer", "still here", "unsent\nhalf"]);
});

browserTest(
  "in one browser, the newer tab gets the old one's messages and keeps its own",
  async ({ open, allow, t }) => {
    allow(LOST_SOCKET);
    const [solver, old] = await pairOf(open, await serveStudy(t, QUICK), { prepare });
    await goOffline(old);
    await say(old, "inherited");
    const newer = await secondTab(old, prepare);
    await hasMessages(newer, 1);
    await goOffline(newer);
    await say(newer, "the newer's");
    await old.bringToFront();
    await say(old, "late");
    await goOnline(old);
    assert.deepEqual(await unsentOf(old), ["inherited", "late"]);

    await newer.bringToFront();
    await holds(newer, "late");
    const outbox = await newer.evaluate(() => Object.entries(localStorage).find(([key]) => key.includes("outbox"))[1]);
    assert(outbox.includes("the newer's") && !outbox.includes("late"));
    await goOnline(newer);
    await hasMessages(solver, 2);
    assert.deepEqual(await chatOf(solver), ["inherited", "the newer's"]);
  },
);

browserTest("a tab that another overtook before a restart shows the true board", async ({ open, allow, t }) => {
  allow(LOST_SOCKET);
  const study = await serveStudy(t, QUICK);
  const [, old] = await pairOf(open, study, { prepare });
  await goOffline(old);
  await say(old, "unsent");
  const newer = await open(old.url());
  await at(newer, "puzzle");
  await drag(newer, "6");
  await say(newer, "moved");
  await hasMessages(newer, 1);
  const moved = await outlineOf(newer, "6");
  await newer.goto("about:blank");
  await study.kill();
  await study.start();

  await goOnline(old);
  if (await old.$(".unsent")) await press(old, "main button");
  await holds(old, "unsent");
  const shown = await outlineOf(old, "6");
  assert(moved.every(([x, y]) => shown.some((corner) => Math.hypot(corner[0] - x, corner[1] - y) < 0.1)));
});

browserTest("a page that was closed offline does not replay its moves over later ones", async ({ open, allow, t }) => {
  allow(LOST_SOCKET);
  const [solver, old] = await pairOf(open, await serveStudy(t, QUICK), { prepare });
  const [address, unmoved] = [old.url(), await outlineOf(solver, "6")];
  await goOffline(old);
  await drag(old, "6");
  await say(old, "unsent");
  await old.goto("about:blank");
  const newer = await open(address);
  await at(newer, "puzzle");
  await say(newer, "a");
  await hasMessages(solver, 1);

  await old.goto(address);
  await holds(old, "unsent");
  await say(old, "");
  await hasMessages(solver, 2);
  for (const page of [solver, old]) assert.deepEqual(await outlineOf(page, "6"), unmoved);
});

browserTest("a reload keeps a half-typed message with its times, and not a sent one", async ({ open, t }) => {
  const [solver, operator] = await pairOf(open, await serveStudy(t, QUICK), { prepare });
  await solver.type("textarea", "the big");
  await solver.reload();
  assert.equal(await typedIn(solver), "the big");
  const loadedMs = await solver.evaluate(() => performance.now());
  await say(solver, " one");
  await hasMessages(operator, 1);
  const acts = await solver.evaluate(() => window.sent.flatMap(({ entries = [] }) => entries.map(({ act }) => act)));
  const { text, ago } = acts.find(({ type }) => type === "say");
  assert.equal(text, "the big one");
  assert(ago[6] - ago[7] >= loadedMs - 2, `${ago} spans the reload`);
  await solver.reload();
  assert.equal(await typedIn(solver), "");
});

browserTest("a reload keeps a description and a survey, which can be skipped", async ({ open, t }) => {
  const study = await serveStudy(t, 'language = "en"\ntask = "solo"\nsolo.items = 2');
  const page = await open(study.link);
  await enter(page, [2]);
  await at(page, "describe");
  await page.type("textarea", "the small");
  await page.reload();
  assert.equal(await typedIn(page), "the small");
  await say(page, " one");
  await page.waitForSelector(".round::-p-text(Item 2)");
  assert.equal(await typedIn(page), "");
  await say(page, "the other");

  await at(page, "survey");
  await page.type("textarea", "It was");
  await page.click('input[value="1"]');
  await page.reload();
  assert.equal(await typedIn(page), "It was");
  assert(await page.$('input[value="1"]:checked'));
  await page.click("#leave");
  await press(page, "dialog button:last-child");
  await page.waitForSelector("h1::-p-text(Thank you)");
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});

browserTest("a ready check survives a drop in one tab and a reload in the other", async ({ open, allow, t }) => {
  allow(LOST_SOCKET);
  const study = await serveStudy(t, `${QUICK}waiting.ready_seconds = 120`);
  const pages = [await open(study.link, { prepare }), await open(study.link)];
  for (const page of pages) await enter(page, QUIZ);
  for (const page of pages) await at(page, "ready");
  await goOffline(pages[0]);
  await press(pages[0], "main .primary");
  await goOnline(pages[0]);
  await pages[1].reload();
  await at(pages[1], "ready");
  await press(pages[1], "main .primary");
  await seats(pages);
});

browserTest("the ready sound plays through a context made on a click, also after a reload", async ({ open, t }) => {
  const listen = () => {
    Object.assign(window, { madeOn: [], tones: 0 });
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        window.madeOn.push(window.event?.type);
      }
    };
    OscillatorNode.prototype.start = new Proxy(OscillatorNode.prototype.start, {
      apply: (start, tone) => ++window.tones && start.call(tone),
    });
  };
  const study = await serveStudy(t, QUICK);
  const options = { prepare: (page) => page.evaluateOnNewDocument(listen) };
  const reloaded = await open(study.link, options);
  await enter(reloaded, QUIZ);
  await at(reloaded, "waiting");
  assert.equal(await reloaded.$("main button"), null);
  await reloaded.reload();
  await press(reloaded, "main button");
  const other = await open(study.link, options);
  await enter(other, QUIZ);
  const heard = (page) => at(page, "ready").then(() => page.evaluate(() => [window.madeOn, window.tones]));
  assert.deepEqual(await heard(reloaded), [["click"], 2]);
  assert.deepEqual(await heard(other), [["click"], 1]);
});

browserTest("Leave says what it means while the partner is away, and only then", async ({ open, allow, t }) => {
  allow(LOST_SOCKET);
  const [solver, operator] = await pairOf(open, await serveStudy(t, QUICK), { prepare });
  const askToLeave = () => solver.click("#leave").then(() => textOf(solver, "dialog[open]"));
  const loseOperator = () => goOffline(operator).then(() => solver.waitForSelector(".notice:not(:empty)"));
  await loseOperator();
  assert.match(await askToLeave(), /counts as their leaving/);
  await goOnline(operator);
  await solver.waitForSelector("dialog:not([open])");
  assert.match(await askToLeave(), /Leave the study\?/);
  await loseOperator();
  await askToLeave();
  await press(solver, "dialog button:last-child");
  await solver.waitForSelector("h1::-p-text(Your partner has left)");
});
