import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import init, { Dialogue, describe, findExpressions, ReferenceModel, resolve } from "kosoado";

await init();

const triangle = (id, x, side) => ({
  id,
  outline: [
    [x, 0],
    [x + side, 0],
    [x, side],
  ],
});
const scene = {
  objects: [
    triangle("a", 0, 140),
    triangle("b", 300, 140),
    triangle("c", 600, 70),
    { id: "d", center: [900, 35], size: [70, 70] },
  ],
};

test("resolves text and REX-graphs to plain objects", () => {
  const resolution = resolve("右の大きい三角", scene);
  assert.deepEqual(resolution.ids, ["b"]);
  assert.deepEqual(resolution, JSON.parse(JSON.stringify(resolution)));
  assert.deepEqual(resolution.candidates[0], { ids: ["b"], probability: resolution.probability });
  assert.deepEqual(resolve("(三角 (左 (正方形)))", scene).ids, ["c"]);
});

test("explains each factor", () => {
  const { explanation, candidates } = resolve("小さい三角", scene, { explain: true });
  assert.equal(explanation.graph, "(小さい 三角)");
  assert.deepEqual(
    explanation.words.slice(0, 2).map((word) => word.concepts),
    [["SMALL"], ["TRI"]],
  );
  assert.equal(explanation.words[0].fits.length, candidates.length);
  assert.deepEqual(
    explanation.salience.map(({ id }) => id),
    ["a", "b", "c", "d"],
  );
});

test("a dialogue and a whole scene give the same answer, and events after `now` do not count", () => {
  const events = [
    { t: 100, type: "pointer", x: 610, y: 10 },
    { t: 900, type: "pointer", x: 10, y: 10, extra: { ignored: true } },
  ];
  const dialogue = new Dialogue(scene);
  for (const event of events) dialogue.push(event);
  assert.deepEqual(dialogue.resolve("これ"), resolve("これ", { ...scene, events }));
  assert.deepEqual(dialogue.resolve("これ").ids, ["a"]);
  assert.deepEqual(resolve("これ", { ...scene, events, now: 500 }).ids, ["c"]);
  dialogue.free();
});

test("offsets count UTF-16 units", () => {
  const text = "😀𠮷 小さい三角を正方形の隣に置いて";
  const found = findExpressions(text, scene);
  assert.deepEqual(
    found.map(({ start, end }) => text.slice(start, end)),
    ["小さい三角", "正方形"],
  );
  assert.deepEqual(
    found.map(({ resolution }) => resolution.ids),
    [["c"], ["d"]],
  );
});

test("describes in either language", () => {
  assert.equal(describe(["c"], scene).text, "小さい三角");
  assert.equal(describe(["d"], scene, { language: "en-GB" }).text, "the square");
});

test("a model is not used up by a call", () => {
  const model = ReferenceModel.fromLexicon("SQR: 豆腐");
  for (const _ of [1, 2]) assert.deepEqual(resolve("豆腐", scene, { model }).ids, ["d"]);
  assert.deepEqual(resolve("豆腐", scene).unknownWords, ["豆腐"]);
  model.free();
  assert.throws(() => resolve("豆腐", scene, { model }), { code: "invalid_argument", message: /options\.model/ });
});

test("a trained model of format version 1 gives its answer and explains it", () => {
  const bytes = readFileSync(new URL("../fixtures/reference-v1.model", import.meta.url));
  const model = ReferenceModel.fromBytes(bytes);
  const objects = ["red", "blue"].map((color, index) => ({
    id: color,
    center: [index * 90, 0],
    attributes: { color, kind: "cup" },
  }));
  const { ids, explanation } = resolve("la blua taso", { objects }, { model, explain: true });
  assert.deepEqual(ids, ["blue"]);
  assert.ok(explanation.words.some(({ text, concepts }) => text === "blua" && concepts[0] === "LEARNED"));
  assert.throws(() => ReferenceModel.fromBytes(bytes.subarray(0, 500)), {
    code: "invalid_model",
    message: /truncated/,
  });
});

test("bad input gets an Error that names the cause, and the next call works", () => {
  const cyclic = { t: 0, type: "hover", ids: ["z"] };
  cyclic.self = cyclic;
  const withEvent = (event) => () => resolve("それ", { ...scene, events: [event] });
  const refusals = [
    [() => resolve(undefined, scene), "invalid_argument", /expr/],
    [() => resolve("それ"), "invalid_scene", /scene/],
    [() => resolve("それ", { objects: [{ id: 1 }] }), "invalid_scene", /objects\[0\]\.id/],
    [() => resolve("それ", { objects: [{ id: "a", center: [Number.NaN, 0] }] }), "invalid_scene", /objects\[0\].*NaN/],
    [() => resolve("それ", { ...scene, events: "none" }), "invalid_scene", /events/],
    [() => resolve("それ", scene, { number: "dual" }), "invalid_argument", /options\.number/],
    [() => resolve("それ", scene, { model: {} }), "invalid_argument", /options\.model/],
    [() => resolve("そ".repeat(5000), scene), "limit_exceeded", /5000/],
    [withEvent(null), "invalid_scene", /events\[0\]/],
    [withEvent({ t: 0, type: "pointer", x: "1", y: 2 }), "invalid_scene", /events\[0\]\.x/],
    [withEvent({ t: 0, type: "wave" }), "invalid_scene", /wave/],
    [withEvent(cyclic), "unknown_id", /events\[0\].*"z"/],
    [() => describe("a", scene), "invalid_argument", /ids/],
    [() => describe(["a"], scene, { language: "fr" }), "invalid_argument", /"fr"/],
    [() => ReferenceModel.fromBytes("model"), "invalid_argument", /bytes/],
    [() => ReferenceModel.fromLexicon("\nBLOB: x"), "invalid_lexicon", /line 2.*BLOB/],
  ];
  for (const [call, code, message] of refusals) {
    assert.throws(
      call,
      (error) => error instanceof Error && error.code === code && message.test(error.message),
      `${call}`,
    );
    assert.deepEqual(resolve("正方形", scene).ids, ["d"]);
  }
});

test("a dialogue winds back a minute, and refuses more by name", () => {
  const events = [
    { t: 1_000, type: "mention", ids: ["a"] },
    { t: 30_000, type: "remove", id: "a" },
    { t: 62_000, type: "mention", ids: ["c"] },
  ];
  const dialogue = new Dialogue({ ...scene, events });
  for (const now of [2_000, 30_000, 61_999, 62_000]) {
    const options = { now, explain: true };
    assert.deepEqual(dialogue.resolve("それ", options), resolve("それ", { ...scene, events }, options));
  }
  assert.deepEqual(dialogue.resolve("それ", { now: 2_000 }).ids, ["a"]);
  assert.throws(() => dialogue.resolve("それ", { now: 1_999 }), { code: "limit_exceeded", message: /^options\.now/ });
});

test("a near miss is taken if it is clear, and otherwise refused by name", () => {
  const small = { id: "small", center: [0, 0], width: 10, height: 10, color: "red", owner: { name: "Kato" } };
  const objects = [small, { id: "large", center: [90, 0], width: 50, height: 50, label: "save" }];
  const found = ["the red one", "the big one", "save"].map((text) => resolve(text, { objects }, { signal: 1 }).ids);
  assert.deepEqual(found, [["small"], ["large"], ["large"]]);

  const object = { id: "z", center: [0, 0], attrs: {} };
  const withEvent = (event) => ({ objects, events: [{ t: 0, ...event }] });
  for (const [given, options, message] of [
    [{ objects, event: [] }, {}, "scene: unknown field `event`; did you mean `events`?"],
    [{ objects: [small, object] }, {}, /^scene.objects\[1\]: unknown field `attrs`/],
    [withEvent({ type: "add", object }), {}, /^scene.events\[0\].object: unknown field `attrs`/],
    [withEvent({ type: "mention", ids: [], speakr: "a" }), {}, /^scene.events\[0\]: unknown field `speakr`/],
    [{ objects }, { explian: true }, "options: unknown field `explian`; did you mean `explain`?"],
  ]) {
    assert.throws(() => resolve("it", given, options), { message });
  }
});

test("an object's fields can be getters of its class", () => {
  class Sprite {
    id = "sprite";
    _center = [5, 5];
    get center() {
      return this._center;
    }
  }
  assert.deepEqual(resolve("the one", { objects: [new Sprite()] }).ids, ["sprite"]);
});
