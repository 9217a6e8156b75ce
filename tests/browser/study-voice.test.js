// A spoken study, with synthesised speech at the microphones.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { browserTest } from "./harness.js";
import { audibleSeconds, tone, toneTimes } from "./study-sound.js";
import { at, build, gripOf, LOST_SOCKET, press, serveStudy, solution, textOf } from "./study-tools.js";
import {
  answerBeeps,
  countBeeps,
  enterSpoken,
  exportSound,
  IN_EACH,
  isListening,
  leave,
  ONCE,
  SENTENCE,
  SENTENCE_SECONDS,
  SPOKEN,
  sitDown,
  speakForCheck,
  startCheck,
  startSpokenPair,
  twoComputers,
} from "./study-voice-tools.js";

const unmet = (page) =>
  page.$$eval(".checks li:has(.bad)", (items) => items.map((item) => item.firstChild.textContent));
const shows = (page, who, state) => page.waitForSelector(`.speaker.${who}[data-state="${state}"]`);
const isPlaying = (page) => page.waitForSelector(".table:has(.recording-sign.on) .notice:empty");

const isOneSentence = (seconds) => seconds > SENTENCE_SECONDS && seconds < 2 * SENTENCE_SECONDS;

/**
 * Says the sentence until the hearer's speakers have played it, and both pages have shown who speaks. Returns how often
 * it was said: on a busy machine the sound can be too late to be played, and a person would repeat it too.
 */
async function talkTo(speaker, hearer) {
  const signs = Promise.all([
    shows(speaker, "own", "speaking"),
    shows(hearer, "partner", "speaking"),
    speaker.waitForFunction(() => document.querySelector("meter").value > -40),
  ]);
  async function repeat() {
    for (let times = 1; times <= 5; times++) {
      const heard = await hearer.computer.hear(() => speaker.computer.say(SENTENCE));
      if (audibleSeconds(heard) > SENTENCE_SECONDS / 2) return times;
    }
    assert.fail(`${hearer.computer.name} does not play what is said to ${speaker.computer.name}`);
  }
  const [times] = await Promise.all([repeat(), signs]);
  return times;
}

/** In the page: nothing more gets through to the server, until the page is loaded again. */
function cutOff() {
  WebSocket.prototype.send = function () {
    this.close();
  };
}

const deny = (page, isDenied) => page.evaluate((isDenied) => void Object.assign(window, { isDenied }), isDenied);

browserTest(
  "the device check gets past a refused microphone, an echo and a wrong count",
  async (tools) => {
    const { open, browser, t } = tools;
    const computer = (await twoComputers()).find(({ name }) => name === browser);
    const study = await serveStudy(t, SPOKEN);
    const page = await sitDown(open, computer, study.link);
    assert.match(await textOf(page, ".request"), /Your voice is recorded/);
    await startCheck(page);
    await deny(page, true);
    await press(page, ".voice-check .primary");
    assert.match(await textOf(page, ".trouble .error"), /blocked/);
    await deny(page, false);
    await press(page, ".trouble button");
    await speakForCheck(page);

    const stopEcho = computer.echo(t);
    await countBeeps(page);
    assert.match(await textOf(page, ".voice-check"), /Use headphones/);
    assert.deepEqual(await unmet(page), ["No echo", "Sound that you can hear"]);
    stopEcho();
    await answerBeeps(page, ((await countBeeps(page)) % 4) + 1);
    assert.deepEqual(await unmet(page), ["Sound that you can hear"]);
    assert(await page.$("main .actions .primary:disabled"));

    await press(page, "main .actions button:not(.primary)");
    await at(page, "done");
    assert.match(await textOf(page, "main"), /cannot be used.*microphone/);
    assert(!(await isListening(page)));
  },
  IN_EACH,
);

browserTest(
  "a browser without an Opus encoder is the wrong device",
  async ({ open, browser, t }) => {
    const computer = (await twoComputers()).find(({ name }) => name === browser);
    const study = await serveStudy(t, 'channel = "voice"');
    const page = await sitDown(open, computer, study.link, () => delete window.AudioEncoder);
    assert.match(await textOf(page, ".request"), /声を録音します/);
    await startCheck(page);
    assert.match(await textOf(page, ".voice-check p"), /このブラウザでは音声を送れません/);
    await press(page, "main .actions button:not(.primary)");
    await at(page, "done");
    assert.match(await textOf(page, "h1"), /この環境では参加できません/);
  },
  IN_EACH,
);

browserTest(
  "a pair hear each other, and the export has what they said in the puzzles and nothing else",
  async ({ open, allow, t }) => {
    allow(LOST_SOCKET);
    const computers = await twoComputers();
    const study = await serveStudy(
      t,
      `${SPOKEN}puzzles = { goals = ["fish", "lamp"], per_pair = 2, break_seconds = 5 }`,
    );
    for (const computer of computers) computer.hiss(t);
    const pages = await Promise.all(computers.map((computer) => sitDown(open, computer, study.link)));
    const [solver, operator] = await startSpokenPair(pages);
    assert(!(await solver.$("textarea")));
    const sentences = { solver: await talkTo(solver, operator), operator: await talkTo(operator, solver) };

    // Each tone has a pitch of its own, by which the export shows whether it was recorded.
    const PITCHES = { muted: 1100, offline: 1500, killed: 1900, between: 2300, next: 2700 };
    const beep = async (hertz) => {
      for (const { computer } of pages) computer.sound(tone(hertz, 150));
      await sleep(1000);
    };
    for (const page of pages) await press(page, ".mute");
    await solver.reload();
    for (const page of pages) await shows(page, "partner", "muted");
    await beep(PITCHES.muted);
    for (const page of pages) await press(page, ".mute");
    for (const page of pages) await isPlaying(page);

    for (const page of pages) await page.evaluate(cutOff);
    for (const page of pages) await page.waitForSelector(".banner:not(:empty)");
    await beep(PITCHES.offline);
    for (const page of pages) await page.reload();
    for (const page of pages) await isPlaying(page);

    await study.kill();
    await beep(PITCHES.killed);
    await study.start();
    for (const page of pages) await page.waitForSelector("body:has(.banner:empty)");
    for (const page of pages) await isPlaying(page);

    const inBreak = Promise.all(pages.map((page) => page.waitForSelector(".recording-sign:not(.on)", { timeout: 0 })));
    await Promise.all([build(operator, solution("fish")), inBreak.then(() => beep(PITCHES.between))]);
    for (const page of pages) await page.waitForSelector(".round::-p-text(Puzzle 2)");
    for (const page of pages) await isPlaying(page);
    await beep(PITCHES.next);

    await leave(solver);
    await at(operator, "done");
    for (const page of pages) {
      assert(!(await isListening(page)));
      await page.waitForFunction(() => localStorage.length === 0);
    }
    const { soundOf } = exportSound(study);
    for (const speaker of ["solver", "operator"]) {
      const sounds = ["D0001", "D0002"].map((dialogue) => soundOf(dialogue, speaker));
      const tonesIn = (sound) =>
        Object.entries(PITCHES).flatMap(([name, hertz]) => toneTimes(sound, hertz).map(() => name));
      assert.deepEqual(sounds.map(tonesIn), [["offline", "killed"], ["next"]], speaker);
      const seconds = audibleSeconds(sounds[0]);
      assert(isOneSentence(seconds / sentences[speaker]), `the ${speaker} spoke for ${seconds} s`);
    }
  },
  ONCE,
);

browserTest(
  "a dead microphone pauses the puzzle and shows in the monitor, and a gated one does not",
  async ({ open, t }) => {
    const [hissing, gated] = await twoComputers();
    const study = await serveStudy(t, SPOKEN);
    hissing.hiss(t);
    const [page, partner] = await Promise.all([hissing, gated].map((computer) => sitDown(open, computer, study.link)));
    await startSpokenPair([page, partner]);
    const monitor = await open(study.monitor, { browser: gated.browser });

    await hissing.switchMicrophone(t, false);
    assert.match(await textOf(page, ".trouble .error"), /gives no sound/);
    assert.match(await textOf(page, ".notice:has(.countdown)"), /^Your microphone is not working/);
    assert.match(await textOf(partner, ".notice:has(.countdown)"), /^Your partner's microphone/);
    assert.equal(await textOf(monitor, ".pair .tag.bad"), "No microphone");
    assert.match(await textOf(monitor, ".last-words .error"), /Microphone not working/);
    assert.match(await textOf(monitor, ".last-words :not(.error):has(b)"), /Microphone on/);
    await monitor.close();
    await hissing.switchMicrophone(t, true);
    for (const one of [page, partner]) await isPlaying(one);

    // The browser ends the track when the permission is taken back.
    await partner.evaluate(() => {
      window.isDenied = true;
      window.microphones.at(-1).dispatchEvent(new Event("ended"));
    });
    await shows(page, "partner", "dead");
    await deny(partner, false);
    await press(partner, ".trouble button");
    await isPlaying(partner);
    await talkTo(partner, page);
  },
  ONCE,
);

async function recordTake(page, speak) {
  await press(page, ".record");
  await speak();
  await press(page, ".stop");
}

browserTest(
  "in the solo task only the take that is handed in is stored, and another participant hears it",
  async ({ open, allow, t }) => {
    allow(LOST_SOCKET);
    const computers = await twoComputers();
    const study = await serveStudy(t, `${SPOKEN}task = "solo"\nsolo.items = 2`);
    const pages = await Promise.all(computers.map((computer) => sitDown(open, computer, study.link)));
    await Promise.all(pages.map((page) => enterSpoken(page, [2])));
    const [speaker, hearer] = pages;

    await recordTake(speaker, async () => {});
    assert.match(await textOf(speaker, ".take .error"), /No speech/);
    const DISCARDED = 1500;
    await recordTake(speaker, async () => {
      speaker.computer.sound(tone(DISCARDED, 150));
      await sleep(300);
      await speaker.computer.say("まちがえました");
    });
    await Promise.all(pages.map((page) => recordTake(page, () => page.computer.say(SENTENCE))));
    await speaker.waitForSelector(".submit");
    await speaker.reload();
    await speaker.waitForSelector(".submit");
    await speaker.evaluate(cutOff);
    await press(speaker, ".submit");
    assert.match(await textOf(speaker, ".take [role=status]"), /Sending/);
    await speaker.reload();
    await speaker.waitForSelector(".round::-p-text(Item 2)");

    await press(hearer, ".submit");
    await at(hearer, "listen");
    assert(!(await isListening(hearer)) && !(await hearer.$("main .actions button:enabled")));
    const heard = await hearer.computer.hear(async () => {
      await press(hearer, ".play");
      await hearer.waitForSelector("main .actions button:enabled");
    });
    assert(audibleSeconds(heard) > SENTENCE_SECONDS / 2);
    const grip = await gripOf(hearer, "1");
    await hearer.mouse.click(grip.x, grip.y);
    await press(hearer, "main .actions .primary");
    await at(hearer, "survey");

    const { scenes, soundOf } = exportSound(study);
    assert.equal(scenes.length, 2);
    for (const { sound } of scenes) {
      const samples = soundOf(sound[0].file.split(".")[0], "solver");
      assert.deepEqual(toneTimes(samples, DISCARDED), []);
      assert(isOneSentence(audibleSeconds(samples)), `a take of ${audibleSeconds(samples)} s`);
    }
  },
  ONCE,
);
