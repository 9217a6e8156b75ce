// The annotation page's reading and writing of scene files.
import assert from "node:assert/strict";
import { test } from "node:test";
import init, { Dialogue } from "kosoado";
import { Proposer } from "../../www/annotate/proposals.js";
import { Recording } from "../../www/annotate/recording.js";

await init();

const objects = ["a", "b", "c"].map((id, index) => ({ id, center: [100 * index, 0], size: [50, 50] }));
const hover = (t, id) => ({ type: "hover", t, ids: [id] });
const label = (utterance, start, end, ids, rest) => {
  return { utterance, start, end, ids, either: false, tags: [], proposed: false, confirmed: true, ...rest };
};
const saved = (scene, labels) => JSON.parse(JSON.stringify(new Recording(scene).withLabels(labels)));

test("opening and saving changes nothing", () => {
  const events = [
    { type: "mention", t: 0, ids: ["a"], text: "before any utterance" },
    { type: "utterance", t: 10, text: "it and it and that" },
    hover(10, "b"),
    { type: "mention", t: 10, ids: ["a"], text: "it", note: "kept" },
    hover(20, "a"),
    { type: "mention", t: 20, ids: ["b"], text: "it", start: 7 },
    { type: "mention", t: 20, ids: ["c"], text: "it and that", start: 7 },
    hover(20, "c"),
  ];
  const scene = { id: "x", extra: [1], objects, events };
  const { labels } = new Recording(scene);
  assert.deepEqual(labels, [label(0, 0, 2, ["a"]), label(0, 7, 9, ["b"]), label(0, 7, 18, ["c"])]);
  assert.deepEqual(saved(scene, labels), scene);
});

test("a new label is saved at its time, after its own utterance, and only if it is confirmed", () => {
  const events = [
    { type: "utterance", t: 100, text: "それとこれ", typed: [100, 200, 300, 900, 950], sent: 1000 },
    hover(150, "a"),
    { type: "utterance", t: 500, text: "あれ" },
  ];
  const labels = [label(0, 0, 2, ["a"]), label(0, 3, 5, ["b"]), label(1, 0, 2, ["c"], { confirmed: false })];
  const scene = saved({ objects, events }, labels);
  const order = scene.events.map(({ type, t, text }) => `${t} ${text ?? type}`);
  assert.deepEqual(order, ["100 それとこれ", "100 それ", "150 hover", "500 これ", "500 あれ"]);
  assert.deepEqual(new Recording(scene).labels, labels);
  new Dialogue(scene).free();
});

test("words typed before the previous message was sent are proposed and saved at the same time", async () => {
  const events = [
    hover(0, "a"),
    { type: "utterance", t: 0, text: "はい", sent: 50_000 },
    hover(30_000, "b"),
    { type: "utterance", t: 50_000, text: "これ", typed: [1000, 1100], sent: 60_000 },
  ];
  const recording = new Recording({ objects, events });
  const [proposal] = await new Proposer(recording).propose([], new AbortController().signal);
  assert.deepEqual([proposal.ids, recording.timeOf(proposal)], [["b"], 50_000]);
  assert.equal(saved({ objects, events }, [label(1, 0, 2, ["b"])]).events.at(-1).t, 50_000);
});

test("a proposal sees what its writer saw while typing, and the corrections before it", async () => {
  const events = [
    hover(0, "a"),
    { type: "utterance", t: 1000, text: "これをこれに", typed: [1000, 1100, 1200, 40_000, 40_100], sent: 80_000 },
    hover(30_000, "b"),
    hover(50_000, "c"),
    { type: "hover", t: 51_000, ids: [] },
    { type: "utterance", t: 200_000, text: "左のやつを" },
    { type: "utterance", t: 202_000, text: "それを回して" },
  ];
  const proposer = new Proposer(new Recording({ objects, events }));
  const answers = async (labels) =>
    (await proposer.propose(labels, new AbortController().signal)).map((it) => it.ids.join());
  assert.deepEqual(await answers([]), ["a", "b", "a", "a"]);
  assert.deepEqual(await answers([label(1, 0, 4, ["c"])]), ["a", "b", "a", "c"]);
});

/** The solver says これ twice. Before the second, the operator has begun to talk and the cursor has moved. */
const SPOKEN = {
  objects,
  events: [
    hover(50, "a"),
    {
      type: "utterance",
      t: 100,
      speaker: "s",
      text: "これとこれ",
      typed: [100, 100, 400, 2000, 2000],
      sent: 2500,
      spoken: true,
    },
    { type: "utterance", t: 600, speaker: "o", text: "それ？", typed: [600, 600, 600], sent: 900, spoken: true },
    hover(1500, "c"),
    hover(2300, "b"),
  ],
};

/** What is proposed for the solver's line, if it has this text. */
async function proposedFor(text) {
  const events = SPOKEN.events.map((event) => (event.speaker === "s" ? { ...event, text } : event));
  const recording = new Recording({ objects, events });
  const proposals = await new Proposer(recording).propose([], new AbortController().signal);
  return proposals.filter(({ utterance }) => utterance === 0).map((it) => [recording.textOf(it), ...it.ids]);
}

test("a spoken expression is proposed at its own moment, though another speaker has begun", async () => {
  assert.deepEqual(await proposedFor("これをこれ"), [
    ["これ", "a"],
    ["これ", "c"],
  ]);
});

test("a known miss: a spoken list is one expression, so its later words get no moment of their own", async () => {
  assert.deepEqual(await proposedFor("これとこれ"), [["これとこれ", "a", "b"]]);
});

test("a spoken label is saved at its own moment, after its line has been resumed, and is read back", () => {
  const labels = [label(0, 0, 2, ["a"]), label(0, 3, 5, ["c"]), label(1, 0, 2, ["a"])];
  const scene = saved(SPOKEN, labels);
  const talk = ({ events }) =>
    events.filter(({ text }) => text).map(({ t, text, resumes }) => `${t} ${text} ${resumes ?? ""}`.trim());
  assert.deepEqual(talk(scene), [
    "100 これとこれ",
    "100 これ",
    "600 それ？",
    "600 それ",
    "2000 これとこれ 0",
    "2000 これ",
  ]);
  new Dialogue(scene).free();

  const again = new Recording(scene);
  assert.equal(again.utterances.length, 2);
  assert.deepEqual(again.labels, labels);
  assert.deepEqual(saved(scene, labels), scene);
  assert.deepEqual(saved(scene, []), SPOKEN);
});
