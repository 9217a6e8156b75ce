// Calls do not grow a wasm file's memory, whether they succeed or fail. KOSOADO_CALLS=1000000 is the full measurement.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import init, * as kosoado from "kosoado";
import * as tangram from "kosoado/tangram";
import * as text from "../../pkg/text.js";

const { describe, Dialogue, fillOmissions, findExpressions, parse, readTree, ReferenceModel, resolve } = kosoado;
const CALLS = Number(process.env.KOSOADO_CALLS ?? 20_000);
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));

await init();
await Promise.all([kosoado.load("parser"), kosoado.load("anaphora")]);

/** An object that throws when it is read, as a draft of an immutable store does once its update is over. */
const { proxy: revoked, revoke } = Proxy.revocable({}, {});
revoke();
const throwing = {
  get text() {
    throw new Error("unreadable");
  },
  get outline() {
    throw new Error("unreadable");
  },
  get t() {
    throw new Error("unreadable");
  },
  get now() {
    throw new Error("unreadable");
  },
};

const transferred = new ArrayBuffer(8);
structuredClone(transferred, { transfer: [transferred] });

async function assertSteady(t, module, { succeeding, failing }) {
  // A module that has started returns its exports.
  const wasm = await (await import(`../../pkg/${module}.js`)).default();
  const size = () => ({ bytes: wasm.memory.buffer.byteLength, references: wasm.__wbindgen_externrefs.length });
  const run = (calls) => {
    for (let made = 0; made < calls; made += succeeding.length + failing.length) {
      for (const call of succeeding) call();
      for (const call of failing) assert.throws(call, (error) => typeof error.code === "string", String(call));
    }
  };
  // Loading leaves megabytes free, in which a leak could hide.
  for (const { bytes } = size(); size().bytes === bytes; ) wasm.__wbindgen_malloc(64, 1);
  run(1000);
  const before = size();
  run(CALLS);
  t.diagnostic(`${CALLS} calls: ${JSON.stringify(before)} before, ${JSON.stringify(size())} after`);
  assert.deepEqual(size(), before);
}

test("the scene's calls", async (t) => {
  const scene = { objects: tangram.scatter(1), events: [{ t: 0, type: "pointer", x: 1, y: 1 }] };
  const [bytes, knp] = [fixture("reference-v1.model"), fixture("trees/plain.utf8.knp").toString()];
  const [dialogue, model, freed] = [new Dialogue(scene), ReferenceModel.fromLexicon("SQR: 豆腐"), new Dialogue(scene)];
  freed.free();
  let time = 0;
  // A dialogue keeps up to two minutes of events, which the first calls must fill.
  const STEP = 15_000;
  await assertSteady(t, "scene", {
    succeeding: [
      () => resolve("右の豆腐", scene, { model, explain: true }),
      () => findExpressions("それを回して", scene),
      () => time % 50 || describe(["6"], scene),
      () => time % 500 || ReferenceModel.fromBytes(bytes).free(),
      () => time % 500 || model.withLexicon("TRI: おにぎり").free(),
      () => new Dialogue(scene, { model }).free(),
      () => dialogue.push({ t: ++time * STEP, type: "pointer", x: time % 900, y: 300 }),
      () => dialogue.push({ t: time * STEP, type: "utterance", text: "その2つ" }),
      () => dialogue.push({ t: time * STEP, type: "mention", ids: ["1", String(2 + (time % 5))] }),
      () => dialogue.push({ t: time * STEP, type: "add", object: { id: `new ${time}`, center: [time, 0] } }),
      () => dialogue.push({ t: time * STEP, type: "attributes", id: "1", attributes: { label: `label ${time}` } }),
      () => dialogue.push({ t: time * STEP, type: "remove", id: `new ${time}` }),
      () => dialogue.resolve("それ", { now: (time - 2) * STEP }),
      () => dialogue.resolve("それ"),
      () => readTree(knp),
    ],
    failing: [
      () => resolve(3, scene),
      () => resolve("それ", { objects: [...scene.objects, { id: "x" }] }),
      () => resolve("それ", { objects: [...scene.objects, { id: 1n }] }),
      () => resolve("それ", scene, { model: {} }),
      () => resolve("あ".repeat(2001), scene),
      () => describe(["z"], scene),
      () => resolve("それ", { objects: scene.objects, event: [] }),
      () => dialogue.resolve("それ", { now: -1e9 }),
      () => dialogue.push({ t: -1, type: "hover", ids: [] }),
      () => ReferenceModel.fromBytes(bytes.subarray(0, 99)),
      () => readTree(`${knp}* 9D`),
      () => freed.resolve("それ"),
      () => resolve("それ", revoked),
      () => resolve("それ", { objects: [...scene.objects, revoked] }),
      () => resolve("それ", { ...scene, events: [throwing] }),
      () => resolve("それ", { objects: [{ id: revoked, center: [0, 0] }] }),
      () => resolve("それ", { objects: [{ id: "a", center: [0, 0], attributes: throwing }] }),
      () => ReferenceModel.fromBytes(transferred),
      () => dialogue.push(throwing),
      () => dialogue.resolve("それ", throwing),
    ],
  });
});

test("the text's calls", async (t) => {
  const tree = parse("猫が鳴いた。");
  const predicates = kosoado.zeroAnaphora(tree);
  await assertSteady(t, "text", {
    succeeding: [() => parse("走った。"), () => kosoado.zeroAnaphora(tree), () => fillOmissions(tree, predicates)],
    failing: [
      () => parse(3),
      () => kosoado.zeroAnaphora({ ...tree, text: "犬" }),
      () => kosoado.zeroAnaphora({ sentences: [{ bunsetsu: [{ head: null }] }] }),
      () => kosoado.zeroAnaphora(tree, { model: "another" }),
      () => fillOmissions(tree, [{}]),
      () => text.loadModel("parser", new Uint8Array(99)),
      () => kosoado.zeroAnaphora(throwing),
      () => fillOmissions(tree, [revoked]),
    ],
  });
});

test("the calls of `understand`", async (t) => {
  const actions = kosoado.Actions.fromLexicon("action turn object: 回す");
  const scene = { objects: tangram.scatter(1) };
  const [dialogue, freed] = [new Dialogue(scene, { actions }), new Dialogue(scene, { actions })];
  const conversation = new kosoado.Conversation(dialogue);
  freed.free();
  // The first round reads a lexicon, which needs the most memory.
  let round = -1;
  await assertSteady(t, "understand", {
    succeeding: [
      () => kosoado.understand("正方形を回して", scene, { actions }),
      () => conversation.hear("大きい三角を回して"),
      () => conversation.choose(["1"]),
      () => round++ % 20 || dialogue.understand("磨きました"),
      () => round % 500 || actions.withLexicon("action flip object: 裏返す").free(),
    ],
    failing: [
      () => dialogue.understand(3),
      () => dialogue.understand("回して", throwing),
      () => dialogue.understand("回して", { actions: revoked }),
      () => dialogue.understand("回して", { model: {} }),
      () => freed.understand("回して"),
      () => new kosoado.Conversation(revoked),
      () => new kosoado.Conversation(dialogue, {}, revoked),
      () => conversation.choose([revoked]),
      () => conversation.hear("回して", revoked),
    ],
  });
});

test("the board's calls", async (t) => {
  const objects = tangram.scatter(1);
  const goal = JSON.parse(fixture("../../study/goals/fox.goal.json")).objects;
  const puzzle = tangram.newPuzzle(goal, 1);
  let round = 0;
  await assertSteady(t, "board", {
    succeeding: [
      () => tangram.scatter(2),
      () => round++ % 20 || [tangram.newPuzzle(goal, 2), tangram.progress(puzzle)],
      () => tangram.adjust(objects, "1", { dx: 3, snap: true }),
      () => tangram.pieceAt(objects, [9, 9], 500),
    ],
    failing: [
      () => tangram.adjust(objects, "z", {}),
      () => tangram.outcomes(puzzle, ["1"], revoked),
      () => tangram.centerOf([[0, 0], "x"]),
      () => tangram.pieceAt([...objects, revoked], [0, 0]),
    ],
  });
});
