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
