// The game by voice. The browser's own recogniser is replaced, so no sound is taken or sent.
import assert from "node:assert/strict";
import { middleOf, onScreen, outlineOf, PHONE, placeOf } from "./board-input.js";
import { assertAccessible, boardOf, movedSince, openGame, textsOf, waitForText } from "./demo-page.js";
import { browserTest } from "./harness.js";

/** Runs in the page. The test sets the clock, so that the machine's speed does not matter. */
function scriptRecogniser() {
  const script = { availability: "unavailable", canInstall: true, sessions: [], installs: [], now: 10_000 };
  window.script = script;
  performance.now = () => script.now;
  script.fire = (type, fields) => {
    const event = Object.assign(new Event(type), fields);
    script.sessions.at(-1).dispatchEvent(Object.defineProperty(event, "timeStamp", { value: script.now }));
  };
  window.webkitSpeechRecognition = undefined;
  window.SpeechRecognition = class extends EventTarget {
    static available = async () => script.availability;
    static async install(options) {
      script.installs.push(options);
      return script.canInstall;
    }
    processLocally = false;
    start() {
      this.state = "started";
      script.sessions.push(this);
    }
    stop() {
      this.state = "stopped";
    }
    abort() {
      this.state = "aborted";
    }
  };
}

const openScripted = (open, address, viewport) => openGame(open, address, viewport, scriptRecogniser);
const arrange = (page, fields) => page.evaluate((fields) => void Object.assign(script, fields), fields);
const pass = (page, ms) => page.evaluate((ms) => void Object.assign(script, { now: script.now + ms }), ms);
const fire = (page, type, fields) => page.evaluate((type, fields) => script.fire(type, fields), type, fields);
const result = (page, transcript, isFinal = false) =>
  fire(page, "result", { results: [{ 0: { transcript }, isFinal }] });
const sessionsOf = (page) =>
  page.evaluate(() =>
    script.sessions.map((one) => `${one.lang} ${one.processLocally ? "local" : "remote"} ${one.state}`),
  );
const isOn = (page) => page.$eval("#microphone", (button) => button.ariaPressed === "true");

async function finish(page, transcript) {
  await result(page, transcript, true);
  await fire(page, "end");
}

async function listenOnDevice(page) {
  await arrange(page, { availability: "available" });
  await page.click("#microphone");
  await waitForText(page, "#voice-status", /on this device|この端末で/);
}

/** Says 「これをここに」 over a piece and a spot. The results come `delay` late, by when the pointer is at `later`. */
async function putThatThere(page, id, spot, later, delay) {
  const moveTo = async (point) => page.mouse.move(...(await onScreen(page, point)));
  const cues = [
    [0, async () => page.mouse.move(...(await placeOf(page, id)))],
    [600, () => fire(page, "speechstart")],
    [1200, () => moveTo(spot)],
    [1900, () => moveTo(later)],
    [950 + delay, () => result(page, "これを")],
    [1650 + delay, () => result(page, "これをここに")],
    [2400 + delay, () => finish(page, "これをここに")],
  ];
  let now = 0;
  for (const [t, act] of cues.sort(([a], [b]) => a - b)) {
    await pass(page, t - now);
    await act();
    now = t;
  }
}

async function assertAt(page, id, [x, y]) {
  const middle = middleOf(await outlineOf(page, id));
  assert.ok(Math.hypot(middle[0] - x, middle[1] - y) < 30, `piece ${id} is at ${middle}`);
}

browserTest(
  "moves what was pointed at during これ to where ここ was said, and asks when in doubt",
  async ({ open }) => {
    const page = await openScripted(open, "?lang=ja");
    const opening = await boardOf(page);
    await listenOnDevice(page);
    await putThatThere(page, "4", [620, 480], [300, 80], 400);
    assert.deepEqual(await movedSince(page, opening), ["4"]);
    await assertAt(page, "4", [620, 480]);
    assert.deepEqual(await textsOf(page, "#reply .heard"), ["これをここに"]);

    const before = await boardOf(page);
    await pass(page, 3000);
    await putThatThere(page, "5", [300, 80], [700, 80], 1300);
    await waitForText(page, "#reply .sentence", /はっきりしません/);
    assert.deepEqual(await movedSince(page, before), []);
    assert.ok(await page.$(".ghost"));
    await waitForText(page, "#reply .hint", /ピンクの三角/);
    await assertAccessible(page);
    await pass(page, 3000);
    await finish(page, "いいえ");
    assert.deepEqual(await movedSince(page, before), []);
    assert.equal(await page.$(".ghost"), null);

    await pass(page, 3000);
    await result(page, "正方形を");
    assert.deepEqual(await textsOf(page, "#voice-detail"), ["正方形を"]);
    await page.click("#microphone");
    assert.equal((await sessionsOf(page)).at(-1), "ja-JP local stopped");
    await finish(page, "正方形を下に");
    assert.deepEqual(await movedSince(page, before), ["6"]);
    assert.equal(await isOn(page), false);
    assert.equal((await sessionsOf(page)).length, 4);
  },
);

browserTest("sends no sound away until the visitor agrees", async ({ open }) => {
  const page = await openScripted(open, "?lang=en", { ...PHONE, height: 720 });
  await page.click("#microphone");
  await waitForText(page, "#voice-status", /will send the microphone’s sound to its maker/);
  await assertAccessible(page);
  await page.keyboard.press("Enter");
  assert.deepEqual(await textsOf(page, "#voice-status"), [""]);

  await arrange(page, { availability: "downloadable", canInstall: false });
  await page.click("#microphone");
  await waitForText(page, "#voice-status", /must download a language pack/);
  assert.deepEqual(await page.evaluate(() => script.installs), []);
  await page.click("#voice-detail .primary");
  await waitForText(page, "#voice-status", /could not be installed.*to its maker/);
  assert.deepEqual(await sessionsOf(page), []);

  await arrange(page, { canInstall: true });
  await page.click("#microphone");
  await waitForText(page, "#voice-status", /must download a language pack/);
  await page.click("#voice-detail .primary");
  await waitForText(page, "#voice-status", /on this device/);
  assert.deepEqual(await page.evaluate(() => script.installs.at(-1)), { langs: ["en-US"], processLocally: true });
  await fire(page, "error", { error: "language-not-supported" });
  await waitForText(page, "#voice-status.error", /cannot recognise English/);
  assert.deepEqual(await sessionsOf(page), ["en-US local aborted"]);

  await arrange(page, { availability: "unavailable" });
  await page.click("#microphone");
  await page.locator("#voice-detail ::-p-text(Agree)").click();
  await waitForText(page, "#voice-status", /through the browser’s maker/);
  await page.click("#language");
  await page.click("#microphone");
  await waitForText(page, "#voice-status", /提供元で認識/);
  assert.deepEqual((await sessionsOf(page)).slice(1), ["en-US remote aborted", "ja-JP remote started"]);
});

browserTest("says why it has stopped listening, and stops when the game is left", async ({ open }) => {
  const page = await openScripted(open, "?lang=en");
  const errors = { "not-allowed": /blocked/, "audio-capture": /No microphone/, network: /reach/, aborted: /stopped/ };
  for (const [error, message] of Object.entries(errors)) {
    await listenOnDevice(page);
    await fire(page, "error", { error });
    await waitForText(page, "#voice-status.error", message);
    assert.equal(await isOn(page), false);
  }

  await listenOnDevice(page);
  await result(page, "turn the square");
  await fire(page, "end");
  await waitForText(page, "#voice-status", /did not catch that/);
  for (let silence = 0; silence < 3; silence++) {
    assert.ok(await isOn(page));
    await fire(page, "error", { error: "no-speech" });
    await fire(page, "end");
  }
  await waitForText(page, "#voice-status.error", /heard nothing/);

  for (const [away, back] of [
    ['nav [href="#pointing"]', 'nav [href="#play"]'],
    ["#computer-instructs", "#you-instruct"],
  ]) {
    await listenOnDevice(page);
    await page.click(away);
    await page.waitForFunction(() => script.sessions.at(-1).state === "aborted");
    await finish(page, "move the square down");
    await page.click(back);
    await page.waitForSelector("#microphone", { visible: true });
    assert.equal(await isOn(page), false);
    assert.deepEqual(await textsOf(page, ".heard"), []);
  }
});

browserTest("a browser without speech recognition has no microphone button", async ({ open }) => {
  const page = await openGame(open, "", undefined, () => {
    window.SpeechRecognition = undefined;
    window.webkitSpeechRecognition = undefined;
  });
  assert.equal(await page.$eval("#microphone", (button) => button.checkVisibility()), false);
});
