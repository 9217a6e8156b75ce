// Each limit of the package in docs/limits.md is the one in force: input at it is taken, and input past it is refused.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import init, { Dialogue, findExpressions, load, parse, ReferenceModel, readTree, resolve } from "kosoado";

await init();
await load("parser");

const PAGE = readFileSync(new URL("../../docs/limits.md", import.meta.url), "utf8");
const list = (length, make) => Array.from({ length }, (_, index) => make(index));
const points = (count) => ({ objects: list(count, (index) => ({ id: String(index), center: [index, 0] })) });
const polygon = (id, vertices) => ({ id: String(id), outline: list(vertices, (x) => [x, x * x]) });
const lexicon = (lines) => ReferenceModel.fromLexicon(lines.join("\n")).free();
const KNP_WORD = "a a a 名詞 6 * 0 * 0 * 0\n";

/** By the first cell of its row, a call with input of a given size. */
const CALLS = {
  "Objects in a scene": (size) => resolve("それ", points(size)),
  "Vertices of one object": (size) => resolve("それ", { objects: [polygon(0, size)] }),
  "Vertices of all objects": (size) => {
    const { outline } = polygon(0, 500);
    const objects = list(1999, (id) => ({ id: String(id), outline }));
    new Dialogue({ objects: [...objects, polygon("last", size - 1999 * 500)] }).free();
  },
  "Different values of `by`": (size) =>
    resolve("それ", { objects: [], events: list(size, (t) => ({ t, type: "hover", ids: [], by: String(t) })) }),
  "Characters in an expression": (size) => resolve(" ".repeat(size), points(1)),
  "Characters in an utterance": (size) => findExpressions("、".repeat(size), points(1)),
  "Nesting of relations, denials and lists": (size) =>
    resolve(`${"(丸 (右 ".repeat(size)}(丸)${"))".repeat(size)}`, points(2)),
  "Words of an expression times objects": (size) => resolve("丸".repeat(Math.ceil(size / 10_000)), points(10_000)),
  "Words in a lexicon file": (size) => lexicon(list(size, (index) => `TRI: w${index}`)),
  "Groups (`$name`) in a lexicon file": (size) => lexicon(list(size, (index) => `$g${index} = a`)),
  "Concepts in one meaning": (size) => lexicon([`${"TRI ".repeat(size)}: w`]),
  "Characters of a text or a tree": (size) => parse(" ".repeat(size)),
  "Characters in a turn's `speaker`": (size) => parse([{ speaker: "あ".repeat(size), text: "" }]),
  "Words in a sentence of a tree": (size) => readTree(`* -1D\n${KNP_WORD.repeat(size)}`),
};

for (const [name, call] of Object.entries(CALLS)) {
  test(name, () => {
    const row = PAGE.split("\n").find((line) => line.startsWith(`| ${name} |`));
    const limit = Number(row.split("|")[2].replaceAll(",", ""));
    call(limit);
    assert.throws(() => call(limit + 1), { code: "limit_exceeded", message: new RegExp(`limit of ${limit}$`) });
  });
}

test("what is far too large is refused before it is copied into the wasm", async () => {
  const modules = await Promise.all(
    ["scene", "text"].map(async (name) => (await import(`../../pkg/${name}.js`)).default()),
  );
  const sizes = () => modules.map(({ memory }) => memory.buffer.byteLength);
  const [before, text] = [sizes(), "あ".repeat(200_000_000)];
  for (const call of [
    () => resolve(text, points(1)),
    () => findExpressions(text, points(1)),
    () => ReferenceModel.fromLexicon(text),
    () => readTree(text),
    () => parse(text),
    () => parse([{ text }]),
    () => resolve("それ", { objects: Array(1e9) }),
    () => resolve("それ", { objects: [{ id: "a", outline: Array(1e9) }] }),
    () => ReferenceModel.fromBytes(new ArrayBuffer(2 ** 28 + 1)),
  ]) {
    assert.throws(call, { code: "limit_exceeded" }, String(call));
  }
  assert.deepEqual(sizes(), before);
});

test("a small file cannot expand without end", async () => {
  for (const line of [`TRI: ${"(a|b)".repeat(16)}${"c".repeat(1400)}`, "$a = $a\nTRI: $a"]) {
    assert.throws(() => lexicon([line]), { code: "limit_exceeded" });
  }
  assert.throws(() => lexicon(["say LIST: {}{}{1}"]), { code: "invalid_lexicon", message: /only once/ });
  const model = Buffer.concat([Buffer.from("kosoado parser 1\n"), deflateSync(Buffer.alloc(20e6))]);
  await assert.rejects(load("parser", model), { code: "limit_exceeded", message: /unpacks/ });
});
