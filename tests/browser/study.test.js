import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { launch } from "../../scripts/lib/launch.js";
import { ROOT } from "../../scripts/lib/shell.js";
import { findBrowsers } from "../../scripts/lib/toolchain.js";
import { retime } from "../../www/study/typing.js";
import { browserTest } from "./harness.js";
import {
  answer,
  at,
  build,
  chatOf,
  enter,
  gripOf,
  hasMessages,
  LOST_SOCKET,
  moved,
  outlineOf,
  PROGRAM,
  pairOf,
  place,
  press,
  QUICK,
  QUIZ,
  say,
  seats,
  serveStudy,
  solution,
  startPair,
  textOf,
} from "./study-tools.js";

const [first, second = first] = findBrowsers();

const LOOSE_PRACTICE_PIECES = moved(
  [
    { id: "3", outline: JSON.parse("[[200, 100], [200, 200], [100, 200]]") },
    { id: "7", outline: JSON.parse("[[50, 150], [150, 150], [100, 200], [0, 200]]") },
  ],
  400,
  250,
);

browserTest(
  "two browsers go from consent to completion code",
  async ({ open, t }) => {
    const study = await serveStudy(
      t,
      'puzzles = { goals = ["fish", "lamp"], per_pair = 2, swap_after = 1, break_seconds = 2 }',
    );
    const other = await launch(second);
    t.after(() => other.close());
    const pages = [await open(study.link), await other.newPage()];
    const errors = [];
    pages[1].on("pageerror", (error) => errors.push(error));
    pages[1].setDefaultTimeout(60_000);
    await pages[1].setViewport({ width: 1100, height: 720 });
    await pages[1].goto(study.link);
    for (const page of pages) {
      await enter(page, QUIZ);
      await at(page, "practice");
      for (const piece of LOOSE_PRACTICE_PIECES) await place(page, piece);
    }
    await startPair(...pages);

    const solvers = [];
    for (const [round, goal] of ["fish", "lamp"].entries()) {
      for (const page of pages) await page.waitForSelector(`.round::-p-text(第${round + 1}問)`);
      const [solver, operator] = await seats(pages);
      solvers.push(solver);
      assert((await solver.$(".goal path")) && !(await operator.$(".goal")));
      const awkward = '<img src=x onerror="alert(1)">右の大きい三角';
      await say(solver, awkward);
      await hasMessages(operator, 1);
      await say(operator, "これ？");
      await hasMessages(solver, 2);
      assert.deepEqual([await chatOf(solver), await chatOf(operator)], Array(2).fill([awkward, "これ？"]));

      const grip = await gripOf(operator, "1");
      await operator.mouse.move(grip.x, grip.y);
      await solver.waitForSelector('.board-cursor[visibility="visible"]');
      const solved = solver.waitForSelector(".notice.good", { timeout: 200_000 });
      await build(operator, solution(goal));
      await solved;
    }
    assert.notEqual(solvers[0], solvers[1]);

    const codes = [];
    for (const page of pages) {
      await at(page, "survey");
      await page.type("textarea", "楽しかった");
      await answer(page, [1, 2]);
      codes.push(await textOf(page, ".code"));
    }
    await pages[0].reload();
    assert.equal(await textOf(pages[0], ".code"), codes[0]);
    writeFileSync(join(study.data, "results.csv"), codes.join("\n"));
    const table = execFileSync(PROGRAM, ["study", "check", join(study.data, "results.csv"), "--data", study.data], {
      stdio: "pipe",
    });
    assert.match(String(table), /^row.*\n1,ok,\w+,finished,1500,100,approve\n2,ok,\w+,finished,1500,100,approve\n$/);
    assert.deepEqual(errors, []);
  },
  { only: first.name },
);

// JATOS/JATOS#306 and empiricaly/empirica#269, in the page.
browserTest(
  "messages and moves made while the server is down arrive once, even across a reload",
  async ({ open, allow, t }) => {
    allow(LOST_SOCKET);
    const study = await serveStudy(t, QUICK);
    const [solver, operator] = await pairOf(open, study);
    await say(solver, "before");
    await hasMessages(solver, 1);
    await operator.type(".composer textarea", "a draft");
    await study.kill();
    assert.match(await textOf(solver, ".banner:not(:empty)"), /Reconnecting/);
    for (const text of ["one", "two", "three"]) await say(solver, text);
    const grip = await gripOf(operator, "6");
    await operator.mouse.move(grip.x, grip.y);
    await operator.mouse.down();
    await operator.mouse.move(500, 350, { steps: 3 });
    await operator.mouse.up();
    const address = solver.url();
    await solver.goto("about:blank");

    await study.start();
    await solver.goto(address);
    for (const page of [solver, operator]) {
      await hasMessages(page, 4);
      assert.deepEqual(await chatOf(page), ["before", "one", "two", "three"]);
    }
    assert.equal(await operator.$eval(".composer textarea", (field) => field.value), "a draft");
    await say(operator, "");
    await hasMessages(solver, 5);
    const [seen, own] = [await outlineOf(solver, "6"), await outlineOf(operator, "6")];
    assert(own.every(([x, y]) => seen.some((corner) => Math.hypot(corner[0] - x, corner[1] - y) < 0.1)));
    assert(await solver.$(".role.solver"));
  },
);

// socketio/socket.io#4040, in the page.
browserTest("a tab whose timers fire once a minute is asked whether it is ready", async ({ open, t }) => {
  const study = await serveStudy(t, QUICK);
  const throttle = () => {
    for (const name of ["setTimeout", "setInterval"]) {
      const start = window[name];
      window[name] = (callback, ms) => start(callback, Math.max(ms, 60_000));
    }
  };
  const hidden = await open(study.link, { prepare: (page) => page.evaluateOnNewDocument(throttle) });
  await enter(hidden, QUIZ);
  await at(hidden, "waiting");
  const other = await open(study.link);
  await enter(other, QUIZ);
  await at(hidden, "ready");
  assert.match(await hidden.title(), /A partner is here/);
  await startPair(hidden, other);
  assert.equal(await hidden.title(), "Tangrams for two");
});

browserTest(
  "a small window can be enlarged, a second tab takes over, and a bad link is refused",
  async ({ open, t }) => {
    const study = await serveStudy(t, QUICK);
    const page = await open(`${study.link}?id=ann`, { viewport: { width: 400, height: 700 } });
    await press(page, "main .primary");
    await at(page, "device");
    await page.mouse.move(5, 5);
    assert(await page.$("main .primary:disabled"));
    await page.setViewport({ width: 1000, height: 700 });
    await press(page, "main .primary");
    await at(page, "quiz");
    await answer(page, [2, 2, 2]);
    assert.match(await textOf(page, ".error:not(:empty)"), /Attempts left: 1/);

    await at(await open(`${study.link}?id=ann`), "quiz");
    await page.waitForSelector("h1::-p-text(open in another tab)");
    await (await open(`${study.link}?PROLIFIC_PID={{%PROLIFIC_PID%}}`)).waitForSelector("h1::-p-text(not valid)");
  },
);

browserTest(
  "the monitor needs its secret, shows the pair, stops intake and ends the pair",
  async ({ open, allow, t }) => {
    allow(/401/);
    const study = await serveStudy(t, QUICK);
    const [solver, operator] = await pairOf(open, study);
    await say(solver, "<b>the square</b>");
    const address = study.monitor.replace("#", "?lang=en#");
    const stranger = await open(address.split("#")[0]);
    assert.match(await textOf(stranger, ".banner:not(:empty)"), /researcher's link/);
    assert.equal(await stranger.$(".pair"), null);

    const monitor = await open(address);
    assert.equal(await textOf(monitor, ".last-words bdi"), "<b>the square</b>");
    assert.equal((await monitor.$$(".pair .piece")).length, 7);
    await operator.goto("about:blank");
    assert.equal(await textOf(monitor, ".pair .tag.bad"), "Disconnected");
    assert.match(await textOf(solver, ".notice:not(:empty)"), /partner is disconnected/);

    await monitor.click("#intake");
    await monitor.waitForSelector("#intake-state.bad");
    await (await open(study.link)).waitForSelector("h1::-p-text(closed)");
    monitor.on("dialog", (dialog) => dialog.accept());
    await monitor.click(".pair .actions button");
    await solver.waitForSelector("h1::-p-text(researcher has ended)");
    await monitor.waitForSelector('[data-count="stopped"] dd::-p-text(2)');
  },
);

test("a character keeps the time at which it was typed, through edits and conversion", () => {
  assert.deepEqual(retime("ac", [1, 2], "abc", 9, false), [1, 9, 2]);
  assert.deepEqual(retime("abc", [1, 2, 3], "ac", 9, false), [1, 3]);
  assert.deepEqual(retime("aa", [1, 2], "aaa", 9, false), [1, 2, 9]);
  assert.deepEqual(retime("abc", [1, 2, 3], "x", 9, false), [9]);
  assert.deepEqual(retime("みぎのさんかく", [1, 2, 3, 4, 5, 6, 7], "右の三角", 9, true), [1, 2, 4, 6]);
});

// clp-research/golmi, README
test("no script has a name that ad blockers drop", () => {
  const files = ["www", "js", "pkg"].flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }));
  const scripts = files.filter((file) => /\.(js|wasm)$/.test(file));
  assert(scripts.some((file) => basename(file) === "participant.js"));
  assert.deepEqual(
    scripts.filter((file) => /log|track/i.test(file)),
    [],
  );
});
