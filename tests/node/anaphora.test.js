import assert from "node:assert/strict";
import { test } from "node:test";
import init, { coreference, load, parse, zeroAnaphora } from "kosoado";

await init();
await load("anaphora");

const bunsetsu = (head, ...words) => ({ head, words: words.map(([text, pos]) => ({ text, pos })) });
const tree = () => ({
  text: "😀 花子はパンを買って食べた",
  sentences: [
    {
      bunsetsu: [
        bunsetsu(3, ["花子", "名詞"], ["は", "助詞"]),
        bunsetsu(2, ["パン", "名詞"], ["を", "助詞"]),
        bunsetsu(3, ["買って", "動詞"]),
        bunsetsu(-1, ["食べた", "動詞"]),
      ],
    },
  ],
});

test("resolves a tree that a user wrote, with offsets in UTF-16 units", () => {
  const [bought] = zeroAnaphora(tree());
  assert.deepEqual(bought.predicate, { text: "買って", start: 9, end: 12 });
  const { probability, runnersUp, ...subject } = bought.arguments[0];
  assert.deepEqual(subject, {
    case: "ガ",
    omitted: true,
    antecedent: { text: "花子", start: 3, end: 5 },
    exophor: null,
    person: 3,
  });
  assert.ok(probability > 0.5 && runnersUp.length <= 3);
});

test("options add patterns and the subject in the sentence", () => {
  const [bought] = zeroAnaphora(tree(), { explain: true, runnersUp: 0, subjectInSentence: true });
  assert.equal(bought.subjectInSentence.antecedent.text, "花子");
  assert.deepEqual(bought.arguments[0].runnersUp, []);
  assert.match(bought.arguments[0].patterns.map(({ pattern }) => pattern).join(), /は/);
});

test("the paper's model is chosen by name, once it is loaded", async () => {
  const options = { model: "anaphora-paper" };
  assert.throws(() => zeroAnaphora(tree(), options), { code: "model_not_loaded", message: /anaphora-paper/ });
  await load("anaphora-paper");
  const cases = zeroAnaphora(tree(), options).flatMap((predicate) => predicate.arguments.map((found) => found.case));
  assert.deepEqual(new Set(cases), new Set(["ガ"]));
});

test("the large model is chosen by name, and gives results of the same form", async () => {
  const options = { model: "anaphora-large", explain: true, subjectInSentence: true };
  assert.throws(() => zeroAnaphora(tree(), options), { code: "model_not_loaded", message: /load\("anaphora-large"\)/ });
  await load("anaphora-large");
  const [[large], [small]] = [options, { ...options, model: "anaphora" }].map((one) => zeroAnaphora(tree(), one));
  assert.deepEqual([large.predicate, large.arguments[0].antecedent], [small.predicate, small.arguments[0].antecedent]);
  assert.deepEqual([large, large.arguments[0]].map(Object.keys), [small, small.arguments[0]].map(Object.keys));
  assert.notEqual(large.arguments[0].probability, small.arguments[0].probability);
  assert.throws(() => zeroAnaphora("花子は食べた", options), { code: "invalid_tree" });
});

test("a refusal names the field, and the next call works", async () => {
  const broken = tree();
  broken.sentences[0].bunsetsu[1].head = 9;
  assert.throws(() => zeroAnaphora(broken), { code: "invalid_tree", message: /sentences\[0\]\.bunsetsu\[1\]\.head/ });
  assert.throws(() => zeroAnaphora("花子は食べた"), { code: "invalid_tree", message: /tree/ });
  assert.throws(() => zeroAnaphora(tree(), { runnersUp: -1 }), { code: "invalid_argument", message: /runnersUp/ });
  assert.throws(() => zeroAnaphora(tree(), { runnersUp: 1000 }), { code: "limit_exceeded", message: /runnersUp/ });
  await assert.rejects(load("anaphora", new Uint8Array(8)), { code: "invalid_model" });
  assert.equal(zeroAnaphora(tree()).length, 2);
  assert.deepEqual(zeroAnaphora({ sentences: [] }), []);
});

test("coreference links a pronoun to its antecedent, and names a model that cannot", async () => {
  await Promise.all([load("parser"), load("anaphora-paper")]);
  const text = parse("😀 健は本を買った。それを読んだ。");
  const [{ probability, ...link }] = coreference(text);
  assert.deepEqual(link, {
    mention: { text: "それ", start: 11, end: 13 },
    antecedent: { text: "本", start: 5, end: 6 },
    exophor: null,
  });
  assert.ok(probability > 0 && probability <= 1);
  assert.throws(() => coreference(text, { model: "anaphora-paper" }), { code: "invalid_argument" });
  assert.throws(() => coreference("それ"), { code: "invalid_tree" });
});
