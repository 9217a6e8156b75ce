// `parse`, `readTree` and `fillOmissions` across the boundary.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import init, { fillOmissions, load, parse, readTree, treeFormat, zeroAnaphora } from "kosoado";

const fixture = (name) => readFileSync(new URL(`../fixtures/trees/${name}`, import.meta.url), "utf8");
const wordsOf = (tree) => tree.sentences.flatMap(({ bunsetsu }) => bunsetsu.flatMap(({ words }) => words));
await init();
await load("anaphora");

test("parse says which model it needs", async () => {
  assert.throws(() => parse("猫"), { code: "model_not_loaded", message: /load\("parser"\)/ });
  await load("parser");
  assert.deepEqual(parse(""), { text: "", sentences: [] });
});

test("offsets count UTF-16 units of the original", () => {
  const text = "\ufeff𠮷田さんは😊ｶﾒﾗ（中古）を買った。\r\nすぐに壊した";
  const tree = parse(text);
  assert.equal(tree.text, text);
  assert.ok(wordsOf(tree).length > 10);
  for (const word of wordsOf(tree)) assert.equal(text.slice(word.start, word.start + word.text.length), word.text);
});

test("markup inside a word survives the way into zeroAnaphora", () => {
  const tree = parse("# 姫路《ひめじ》城[1]は有名だ。毎年公開さ**れる**。");
  const {
    predicate,
    arguments: [subject],
  } = zeroAnaphora(tree).at(-1);
  assert.deepEqual(subject.antecedent, { text: "姫路城", start: 2, end: 10 });
  assert.equal(tree.text.slice(predicate.start, predicate.start + 2), "公開");
  assert.deepEqual(
    wordsOf(parse("齧《かじ》った")).map(({ text, start, end }) => [text, start, end]),
    [["齧った", 0, 7]],
  );
});

test("turns give the tree of labelled lines, and a bad one is named", () => {
  const tree = parse([
    { speaker: "田中", text: "来た？", t: 3 },
    { speaker: null, text: "雨だ。" },
  ]);
  assert.equal(tree.text, "来た？\n雨だ。");
  assert.deepEqual(
    tree.sentences.map(({ speaker }) => speaker),
    ["田中", undefined],
  );
  assert.deepEqual(
    zeroAnaphora(parse([{ speaker: "田中", text: "来た？" }]))[0].arguments,
    zeroAnaphora(parse("田中：来た？"))[0].arguments,
  );
  const unreadable = {
    get text() {
      throw new Error("no");
    },
  };
  for (const bad of [null, "はい", { speaker: "A" }, unreadable, { speaker: 1, text: "" }]) {
    assert.throws(() => parse([{ text: "" }, bad]), {
      code: "invalid_argument",
      message: /^turns\[1\]\.(text|speaker)/,
    });
  }
  assert.throws(() => parse(Array(2000).fill({ text: " ".repeat(1000) })), { code: "limit_exceeded" });
});

test("half of a surrogate pair shifts no offset", () => {
  const tree = parse("\ud83d猫が鳴いた。");
  assert.equal(wordsOf(tree).find(({ text }) => text === "鳴いた").start, 3);
  assert.equal(zeroAnaphora({ ...tree, text: "\ud83d猫が鳴いた。" })[0].predicate.start, 3);
});

test("text comes back with its omissions filled in", () => {
  const tree = parse("太郎は本を買った。家に帰った。");
  const { text, insertions } = fillOmissions(tree, zeroAnaphora(tree));
  assert.equal(text, "太郎は本を買った。[太郎が]家に帰った。");
  assert.deepEqual(insertions, [{ at: 9, text: "太郎が", case: "ガ", predicate: 1 }]);
  const fill = (options) => fillOmissions(tree, zeroAnaphora(tree), options).text;
  assert.equal(fill({ brackets: false, pronouns: undefined }), "太郎は本を買った。太郎が家に帰った。");
  assert.throws(() => fill({ pronouns: true }), { code: "invalid_argument", message: /^options\.pronouns: / });
});

test("readTree tells the formats apart", () => {
  for (const [name, format] of [
    ["cat.knp", "knp"],
    ["cat.unidic.cabocha", "cabocha"],
    ["cat.ud.conllu", "conllu"],
  ]) {
    assert.equal(treeFormat(fixture(name)), format);
    assert.deepEqual(readTree(fixture(name)), readTree(fixture(name), format));
    const examined = zeroAnaphora(readTree(fixture(name))).find(({ predicate }) => predicate.text === "調べて");
    assert.equal(examined.arguments[0].antecedent.text, "太郎");
  }
  assert.equal(treeFormat("ただの文。"), null);
});

test("bad input names its cause, and the next call works", () => {
  assert.throws(() => parse(3), { code: "invalid_argument", message: /^text/ });
  assert.throws(() => readTree("", "xml"), { code: "invalid_argument", message: /^format/ });
  assert.throws(() => readTree("ただの文。"), { code: "invalid_tree", message: /use parse/ });
  assert.throws(() => readTree("\n* 1D\n猫", "knp"), { code: "invalid_tree", message: /^line 3/ });
  const tree = parse("猫が鳴いた。");
  for (const head of ["1", Number.NaN, null, 7]) {
    const bad = structuredClone(tree);
    bad.sentences[0].bunsetsu[0].head = head;
    assert.throws(() => zeroAnaphora(bad), {
      code: "invalid_tree",
      message: /^tree.sentences\[0\].bunsetsu\[0\].head/,
    });
  }
  assert.throws(() => zeroAnaphora(undefined), { code: "invalid_tree" });
  assert.equal(zeroAnaphora(tree).length, 1);
  tree.sentences[0].parent = tree;
  assert.equal(zeroAnaphora(tree).length, 1);
});
