// Sound and pointer on one clock: a click at the microphones is looked for in the export.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { browserTest } from "./harness.js";
import { onsetBetween, tone } from "./study-sound.js";
import { at, serveStudy } from "./study-tools.js";
import { exportSound, leave, ONCE, SPOKEN, sitDown, startSpokenPair, twoComputers } from "./study-voice-tools.js";

/** How long the puzzle goes on between the first clicks and the last. */
const PUZZLE_SECONDS = Number(process.env.KOSOADO_CLICK_SECONDS ?? 10);
/** The clicks come in groups of this many. */
const CLICKS = 5;
const LONGEST_PAUSE_SECONDS = 180;

/** In the page: a clock that is five minutes off, and gains on the sound card's far faster than a real one. */
const wrongClock = (minutes) => `{
  const [origin, now] = [performance.timeOrigin, performance.now.bind(performance)];
  Object.defineProperty(performance, "timeOrigin", { value: origin + ${minutes} * 60_000 });
  performance.now = () => now() * 1.005;
}`;

browserTest(
  "a click lies within 50 ms of its pointer event in the export, though the pages' clocks are wrong and drift, and the browsers stall",
  async ({ open, t }) => {
    const computers = await twoComputers();
    const limits = `puzzles.seconds = ${PUZZLE_SECONDS + 300}\nwaiting.idle_seconds = ${PUZZLE_SECONDS + 300}`;
    const study = await serveStudy(t, SPOKEN + limits);
    const pages = await Promise.all(
      computers.map((computer, index) => sitDown(open, computer, study.link, wrongClock(index ? 5 : -5))),
    );
    const [solver, operator] = await startSpokenPair(pages);
    await operator.evaluate(() =>
      addEventListener("pointermove", () => Object.assign(window, { movedAt: Date.now() }), true),
    );
    const board = await (await operator.$(".board svg")).boundingBox();

    /** Moves the pointer and plays a click. Gives how long after the pointer event the click was in each microphone. */
    async function click(x) {
      const taps = await Promise.all(computers.map((computer) => computer.tapMicrophone()));
      await operator.mouse.move(board.x + x, board.y + 50);
      // Each has its own pitch, or an echo canceller would take it for the partner's.
      for (const [index, computer] of computers.entries()) computer.sound(tone(index ? 2300 : 1000, 30));
      await sleep(800);
      const movedAt = await operator.evaluate(() => window.movedAt);
      const heard = taps.map((endTap) => endTap());
      return heard.map(({ samples, startedAt }) => startedAt + onsetBetween(samples, 0, Infinity) - movedAt);
    }
    const lags = [];
    async function clickSeveralTimes() {
      for (let count = 0; count < CLICKS; count++) lags.push(await click(50 + 20 * count));
    }
    // The first click's surroundings must lie within the recording.
    await sleep(500);
    await clickSeveralTimes();
    const opened = await Promise.all(pages.map((page) => page.evaluate(() => window.microphones.length)));
    for (const ms of [60, 120, 250]) await Promise.all(computers.map((computer) => computer.stall(ms)));
    for (const [index, page] of pages.entries()) {
      await page.waitForFunction((count) => window.microphones.length > count, {}, opened[index]);
    }
    for (let seconds = PUZZLE_SECONDS; seconds > 0; seconds -= LONGEST_PAUSE_SECONDS) {
      await sleep(Math.min(seconds, LONGEST_PAUSE_SECONDS) * 1000);
      await clickSeveralTimes();
    }
    await sleep(500);
    await leave(solver);
    await at(operator, "done");

    const { scenes, soundOf } = exportSound(study);
    const moves = scenes[0].events.filter(({ type }) => type === "pointer").slice(-lags.length);
    assert.equal(moves.length, lags.length);
    const groups = Object.entries({ solver, operator }).flatMap(([speaker, { computer }]) => {
      const sound = soundOf("D0001", speaker);
      const errors = moves.map(({ t }, index) => {
        const due = t + lags[index][computers.indexOf(computer)];
        return Math.round(onsetBetween(sound, due - 300, due + 300) - due);
      });
      t.diagnostic(`${computer.name}, the ${speaker}: the clicks are late by ${errors.join(", ")} ms`);
      return Array.from({ length: errors.length / CLICKS }, (_, at) => errors.slice(at * CLICKS, (at + 1) * CLICKS));
    });
    // A busy machine can delay or drop a single click on its way to the microphone, so each group's middle one counts.
    for (const group of groups) assert(group.map(Math.abs).sort((a, b) => a - b)[CLICKS >> 1] <= 50, `${group}`);
  },
  { ...ONCE, timeout: (PUZZLE_SECONDS + 300) * 1000 },
);
