// A spoken dialogue on the static annotation page: its sound, its waveform and the times of its words.
import assert from "node:assert/strict";
import { wavOf } from "../wav.js";
import { marksOf, settled, soundLoaded, waveformBox } from "./annotate-page.js";
import { openScene, SCENE } from "./annotate-scene.js";
import { assertAccessible, chooseFile, temporaryFile, textsOf, waitForText } from "./demo-page.js";
import { browserTest } from "./harness.js";

const SECONDS = 200;
const SPOKEN = {
  objects: SCENE.objects,
  duration: SECONDS * 1000,
  sound: ["solver", "operator"].map((speaker) => ({ speaker, file: `D.${speaker}.wav` })),
  events: [
    { type: "hover", t: 500, ids: ["1"] },
    {
      type: "utterance",
      t: 1000,
      sent: 4000,
      speaker: "solver",
      text: "えっと、これを",
      typed: [1000, 1000, 1000, 1000, 3200, 3200, 3600],
      spoken: true,
    },
    { type: "utterance", t: 2000, sent: 2500, speaker: "operator", text: "<b>はい</b>", spoken: true },
    { type: "hover", t: 2600, ids: ["3"] },
    { type: "hover", t: 3900, ids: ["2"] },
  ],
};

async function openSpoken(context) {
  const { page } = await openScene(context, JSON.stringify(SPOKEN));
  await waitForText(page, "#sound-status", /drop D\.solver\.wav and D\.operator\.wav/);
  const solver = temporaryFile(context.t, "D.solver.wav", wavOf(SECONDS, [[1, 4]]));
  const operator = temporaryFile(context.t, "D.operator.wav", wavOf(SECONDS, [[2, 2.5]]));
  await (await page.$("#file")).uploadFile(solver, operator);
  await soundLoaded(page);
  await settled(page);
  return page;
}

const timeOf = (page) => page.$eval("#scrubber", (scrubber) => scrubber.valueAsNumber);
const isSilent = (page) => page.$$eval("audio", (voices) => voices.every((voice) => voice.paused));

/** Waits until the replay has passed `from`, with both voices playing at `speed` within 60 ms of listening of it. */
const inStep = (page, from, speed) =>
  page.waitForFunction(
    (from, speed) => {
      const [t, voices] = [document.querySelector("#scrubber").valueAsNumber, [...document.querySelectorAll("audio")]];
      const isAlong = (voice) => Math.abs(1000 * voice.currentTime - t) < 60 * speed;
      const isPlaying = (voice) => !voice.paused && Math.abs(voice.playbackRate / speed - 1) < 0.1;
      return t > from && voices.length === 2 && voices.every((voice) => isPlaying(voice) && isAlong(voice));
    },
    {},
    from,
    speed,
  );

browserTest("both voices follow the replay through play, pause, seek and speed", async (context) => {
  const page = await openSpoken(context);
  assert.deepEqual(await marksOf(page), ["これ=3?"]);
  assert.equal(await timeOf(page), 3200);
  await page.keyboard.press(" ");
  await inStep(page, 3600, 1);

  await page.$eval("#scrubber", (scrubber) => {
    scrubber.valueAsNumber = 70_000;
    scrubber.dispatchEvent(new Event("input"));
  });
  assert.ok((await timeOf(page)) >= 70_000);
  await inStep(page, 70_300, 1);
  await page.$eval("audio + audio", (voice) => Object.assign(voice, { currentTime: 5 }) && undefined);
  await inStep(page, await timeOf(page), 1);
  await page.click("#speeds ::-p-text(2×)");
  await inStep(page, await timeOf(page), 2);
  await page.keyboard.press(" ");
  assert.ok(await isSilent(page));

  await page.click("#transcript .second .sent");
  await page.keyboard.press("r");
  await page.waitForFunction(() => document.querySelector("#play").ariaPressed === "false");
  assert.equal(await timeOf(page), 2000);
  assert.ok(await page.$eval("audio", (voice) => voice.paused && voice.currentTime >= 2.5));

  await page.$eval("#scrubber", (scrubber) => {
    scrubber.valueAsNumber = Number(scrubber.max) - 400;
    scrubber.dispatchEvent(new Event("input"));
  });
  await page.keyboard.press(" ");
  await page.waitForFunction(() => document.querySelector("#play").ariaPressed === "false");
  assert.equal(await timeOf(page), SECONDS * 1000);
  assert.ok(await isSilent(page));
});

browserTest("the waveform shows who speaks when, and a click on it seeks", async (context) => {
  const page = await openSpoken(context);
  const inked = await page.$eval("#waves > div", ({ shadowRoot }) =>
    [...shadowRoot.querySelectorAll(".canvases > div > canvas:first-child")].map((canvas) => {
      const row = canvas.getContext("2d").getImageData(0, canvas.height / 4, 500, 1).data;
      const isInked = (seconds) => row[4 * 100 * seconds + 3] > 0;
      return [0.5, 1.5, 2.25, 3.5, 4.5].filter(isInked);
    }),
  );
  assert.deepEqual(inked, [[1.5, 2.25, 3.5], [2.25]]);
  assert.deepEqual(await textsOf(page, "#waves >>> [part=region-content]"), ["えっと、これを", "<b>はい</b>"]);
  const { x, y } = await waveformBox(page);
  await page.mouse.click(x + 500, y + 30);
  assert.ok(Math.abs((await timeOf(page)) - 5000) <= 20);
  assert.equal(await page.$eval("#line-tools", (tools) => tools.hidden), true);
  await assertAccessible(page);
});

browserTest("a file that is no sound is named as such, and typed chat loads no waveform", async (context) => {
  context.allow(/decodeAudioData/);
  const { page } = await openScene(context);
  await settled(page);
  assert.deepEqual(
    context.requests.filter((address) => address.includes("wavesurfer")),
    [],
  );
  assert.equal(await page.$eval("#waveform", (waveform) => waveform.checkVisibility()), false);

  await chooseFile(
    page,
    "#file",
    temporaryFile(context.t, "spoken.json", JSON.stringify({ ...SPOKEN, sound: SPOKEN.sound.slice(1) })),
  );
  await waitForText(page, "#sound-status", /drop D\.operator\.wav/);
  await chooseFile(page, "#file", temporaryFile(context.t, "D.operator.wav", "not sound"));
  await waitForText(page, "#sound-status", /cannot be read/);
  await settled(page);
  await page.keyboard.press("Enter");
  assert.deepEqual(await marksOf(page), ["これ=3"]);
});
