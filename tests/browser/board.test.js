// The board component alone, on an empty page.
import assert from "node:assert/strict";
import { confirmConversion, drag, middleOf, onScreen, outlineOf, PHONE, placeOf } from "./board-input.js";
import { browserTest } from "./harness.js";

const PAGE = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Board</title>
  <link rel="icon" href="www/shared/icon.svg">
  <link rel="stylesheet" href="www/shared/base.css"><link rel="stylesheet" href="www/board/board.css">
  <div id="parent" style="max-width: 800px; margin: 40px 20px"></div><input id="chat">`;

// The large triangle's long side runs along y = 100. Nothing else is near it.
const TRIANGLE = {
  id: "1",
  outline: [
    [100, 100],
    [300, 100],
    [200, 200],
  ],
};
const SQUARE = {
  id: "6",
  outline: [
    [600, 350],
    [650, 400],
    [600, 450],
    [550, 400],
  ],
};
const PARALLELOGRAM = {
  id: "7",
  outline: [
    [250, 500],
    [350, 500],
    [300, 550],
    [200, 550],
  ],
};

async function openBoard(open, { viewport, interactive = true } = {}) {
  const prepare = async (page) => {
    await page.setRequestInterception(true);
    page.on("request", (request) =>
      request.url().endsWith("/empty") ? request.respond({ contentType: "text/html", body: PAGE }) : request.continue(),
    );
  };
  const page = await open("empty", { viewport, prepare });
  await page.evaluate(
    async (options) => {
      const modules = ["js/index.js", "www/board/board.js", "www/shared/enter.js"];
      const [kosoado, { Board }, { onEnter }] = await Promise.all(
        modules.map((path) => import(new URL(path, location).href)),
      );
      await kosoado.default();
      Object.assign(window, { events: [], picks: [], sent: [] });
      const listeners = { onEvent: (event) => events.push(event), onPick: (id, how) => picks.push([id, how.additive]) };
      window.board = new Board(document.getElementById("parent"), { ...options, ...listeners });
      onEnter(chat, () => sent.push(chat.value));
    },
    { objects: [TRIANGLE, SQUARE, PARALLELOGRAM], interactive },
  );
  return page;
}

const operationsOf = (page) =>
  page.evaluate(() => events.filter(({ type }) => type === "operation").map(({ action, ids }) => `${action} ${ids}`));

function assertNear(actual, expected, slack) {
  const miss = Math.max(...actual.flat().map((value, index) => Math.abs(value - expected.flat()[index])));
  assert.ok(miss <= slack, `${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
}

function assertOnBoard(outline) {
  assert.ok(
    outline.every(([x, y]) => x >= -0.1 && x <= 1000.1 && y >= -0.1 && y <= 700.1),
    `${outline}`,
  );
}

browserTest("a drag is recorded in order, and the piece snaps to its neighbour", async ({ open }) => {
  const page = await openBoard(open);
  await drag(page, "6", [356, 106]);
  assertNear(middleOf(await outlineOf(page, "6")), [350, 100], 0.02);
  assert.deepEqual(await operationsOf(page), ["move 6", "release 6"]);
  const events = await page.evaluate(() => events);
  assert.deepEqual(events.find(({ type }) => type === "hover").ids, ["6"]);
  assertNear(events.findLast(({ type }) => type === "position").outline, await outlineOf(page, "6"), 0.001);
  assert.ok(events.every(({ t }, index) => index === 0 || t >= events[index - 1].t));
  assert.deepEqual(await page.evaluate(() => picks), []);
});

browserTest("pixel ratios and a scaled parent give the same piece and coordinates", async ({ open }) => {
  for (const [deviceScaleFactor, transform] of [
    [1, "none"],
    [2, "none"],
    [3, "none"],
    [1.5, "scale(0.6) translateX(50px)"],
  ]) {
    const page = await openBoard(open, { viewport: { width: 1000, height: 800, deviceScaleFactor } });
    await page.$eval("#parent", (parent, transform) => Object.assign(parent.style, { transform }), transform);
    await page.mouse.click(...(await placeOf(page, "6")));
    assert.deepEqual(await page.evaluate(() => picks), [["6", false]]);
    const { x, y } = await page.evaluate(() => events.findLast(({ type }) => type === "pointer"));
    assertNear([x, y], [600, 400], 2);
    await drag(page, "6", [800, 250]);
    assertNear(middleOf(await outlineOf(page, "6")), [800, 250], 3);
    await page.close();
  }
});

browserTest("a release outside the board ends the drag once, with the piece in reach", async ({ open }) => {
  const page = await openBoard(open);
  await drag(page, "1", [1300, 850]);
  await page.mouse.move(...(await onScreen(page, [500, 200])), { steps: 3 });
  assert.deepEqual(await operationsOf(page), ["move 1", "release 1"]);
  assertOnBoard(await outlineOf(page, "1"));
  await drag(page, "1", [500, 150]);
  assertNear(middleOf(await outlineOf(page, "1")), [500, 150], 3);
});

browserTest("a second finger neither takes nor ends the drag", async ({ open }) => {
  const page = await openBoard(open, { viewport: PHONE });
  const first = await page.touchscreen.touchStart(...(await placeOf(page, "1")));
  await first.move(...(await onScreen(page, [400, 200])));
  const second = await page.touchscreen.touchStart(...(await placeOf(page, "6")));
  await second.move(...(await onScreen(page, [850, 600])));
  await second.end();
  await first.move(...(await onScreen(page, [750, 150])));
  await first.end();
  await page.waitForFunction(() => events.some(({ action }) => action === "release"));
  assert.deepEqual(await operationsOf(page), ["move 1", "release 1"]);
  assertNear(middleOf(await outlineOf(page, "1")), [750, 150], 5);
  assert.deepEqual(await outlineOf(page, "6"), SQUARE.outline);
});

browserTest(
  "a cancelled touch ends the drag once, and the piece can be taken again",
  async ({ open }) => {
    const page = await openBoard(open, { viewport: PHONE });
    const session = await page.createCDPSession();
    const touch = (type, ...places) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y]) => ({ x, y })) });
    for (const [count, end] of [
      [1, "touchCancel"],
      [2, "touchEnd"],
    ]) {
      await touch("touchStart", await placeOf(page, "1"));
      await touch("touchMove", await onScreen(page, [400 * count, 200]));
      await touch(end);
      await page.waitForFunction(
        (count) => events.filter(({ action }) => action === "release").length >= count,
        {},
        count,
      );
    }
    assert.deepEqual(await operationsOf(page), ["move 1", "release 1", "move 1", "release 1"]);
    assertNear(middleOf(await outlineOf(page, "1")), [800, 200], 5);
  },
  { only: "chromium" },
);

browserTest("a finger picks a piece that it narrowly misses, and the buttons turn it", async ({ open }) => {
  const page = await openBoard(open, { viewport: PHONE });
  await page.touchscreen.tap(...(await onScreen(page, [200, 80])));
  await page.waitForFunction(() => picks[0]?.[0] === "1");
  await page.tap('[data-tool="right"]');
  await page.waitForFunction(() => events.some(({ action }) => action === "release"));
  assert.deepEqual(await operationsOf(page), ["rotate 1", "release 1"]);
});

browserTest("the keyboard moves, snaps, turns, flips and picks", async ({ open }) => {
  const page = await openBoard(open);
  for (let tabs = 0; tabs < 3; tabs++) await page.keyboard.press("Tab");
  await page.keyboard.press("f");
  assertNear(
    (await outlineOf(page, "7")).toSorted(),
    [
      [200, 500],
      [250, 550],
      [300, 500],
      [350, 550],
    ],
    0.02,
  );
  for (const key of ["r", "r", "ArrowRight", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  assertNear(
    (await outlineOf(page, "7")).toSorted(),
    [
      [260, 490],
      [260, 590],
      [310, 440],
      [310, 540],
    ],
    0.02,
  );
  const actions = ["flip", "rotate", "rotate", "move", "move"];
  assert.deepEqual(
    await operationsOf(page),
    actions.flatMap((action) => [`${action} 7`, "release 7"]),
  );
  assert.deepEqual(await page.evaluate(() => picks), [["7", false]]);

  await page.keyboard.down("Shift");
  await page.keyboard.press("Tab");
  await page.keyboard.up("Shift");
  for (let steps = 0; steps < 24; steps++) await page.keyboard.press("ArrowLeft");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "s"]) await page.keyboard.press(key);
  assertNear(middleOf(await outlineOf(page, "6")), [360, 440], 0.02);
});

browserTest("a piece turns by right click and in the middle of a drag", async ({ open }) => {
  const page = await openBoard(open);
  await page.mouse.click(...(await placeOf(page, "1")), { button: "right" });
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, [400, 200])), { steps: 3 });
  await page.keyboard.press("r");
  await page.mouse.move(...(await onScreen(page, [800, 200])), { steps: 3 });
  await page.mouse.up();
  assert.deepEqual(await operationsOf(page), ["rotate 1", "release 1", "move 1", "rotate 1", "move 1", "release 1"]);
  assertNear(
    await outlineOf(page, "1"),
    [
      [833, 100],
      [833, 300],
      [733, 200],
    ],
    3,
  );
});

browserTest("typing r in a text field turns nothing", async ({ open }) => {
  const page = await openBoard(open);
  await page.mouse.click(...(await placeOf(page, "1")));
  await page.type("#chat", "rf");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Enter");
  assert.deepEqual(await operationsOf(page), []);
  assert.deepEqual(await page.evaluate(() => sent), ["rf"]);
  await page.mouse.click(...(await placeOf(page, "1")));
  await page.keyboard.press("r");
  assert.deepEqual(await operationsOf(page), ["rotate 1", "release 1"]);
});

browserTest(
  "the Enter that confirms a conversion sends nothing, in Safari's order too",
  async ({ open }) => {
    const page = await openBoard(open);
    await page.focus("#chat");
    await confirmConversion(page, "右の");
    await confirmConversion(page, "三角", { safari: true });
    assert.deepEqual(await page.evaluate(() => sent), []);
    await page.keyboard.press("Enter");
    assert.deepEqual(await page.evaluate(() => sent), ["右の三角"]);
  },
  { only: "chromium" },
);

browserTest("a read-only board shows another's events, and only picks", async ({ open }) => {
  const [operator, solver] = [await openBoard(open), await openBoard(open, { interactive: false })];
  await drag(operator, "7", [700, 600]);
  await solver.evaluate((remote) => remote.map((event) => board.apply(event)), await operator.evaluate(() => events));
  assert.deepEqual(await outlineOf(solver, "7"), await outlineOf(operator, "7"));
  const cursor = await solver.$eval(".board-cursor", (arrow) => arrow.getAttribute("transform"));
  assertNear(cursor.match(/[\d.]+/g).map(Number), [700, 600], 2);

  await drag(solver, "1", [500, 200]);
  await solver.keyboard.press("r");
  await solver.keyboard.down("Shift");
  await solver.mouse.click(...(await placeOf(solver, "6")));
  assert.deepEqual(await outlineOf(solver, "1"), TRIANGLE.outline);
  assert.deepEqual(await solver.evaluate(() => [events, picks]), [[], [["6", true]]]);
});

browserTest("losing the right to move ends a drag once", async ({ open }) => {
  const page = await openBoard(open);
  await page.mouse.move(...(await placeOf(page, "1")));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, [400, 200])), { steps: 3 });
  await page.evaluate(() => board.setInteractive(false));
  await page.mouse.move(...(await onScreen(page, [800, 200])), { steps: 3 });
  await page.mouse.up();
  assert.deepEqual(await operationsOf(page), ["move 1", "release 1"]);
  assertNear(middleOf(await outlineOf(page, "1")), [400, 200], 3);
});
