import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import init, { readTree } from "kosoado";
import { ROOT } from "../../scripts/lib/shell.js";
import { run, scratch } from "../project.js";

await init();

/** The sentences of every document that the script writes. */
function convert(name, ...options) {
  const folder = join(scratch, name);
  run(ROOT, process.execPath, "scripts/everyday-trees.js", ...options, folder);
  return readdirSync(folder).flatMap((file) => readTree(readFileSync(join(folder, file), "utf8"), "knp").sentences);
}

const textOf = ({ words }) => words.map((word) => word.text).join("");
const spell = ({ bunsetsu }) => bunsetsu.map((one) => `${textOf(one)}${one.head}`).join(" ");

test("the everyday trees become KNP files whose heads all point right", () => {
  const sentences = convert("plain", "--plain");
  for (const sentence of sentences) {
    const { bunsetsu } = sentence;
    assert.ok(
      bunsetsu.every(({ head }, index) => (index === bunsetsu.length - 1 ? head === -1 : head > index)),
      spell(sentence),
    );
  }
  const found = sentences.find((sentence) => spell(sentence) === "明日は2 早く2 来るからね。-1");
  const { lemma, pos, form } = found.bunsetsu[1].words[0];
  assert.deepEqual([lemma, pos, form], ["早い", "形容詞", "基本連用形"]);
});

test("for training, a sentence also comes in hiragana and without its particle", () => {
  const spellings = new Set(convert("varied").map(spell));
  assert.ok(spellings.has("荷物を1 運びましょうか。-1"));
  assert.ok(spellings.has("にもつを1 運びましょうか。-1") || spellings.has("荷物を1 はこびましょうか。-1"));
  assert.ok(spellings.has("荷物1 運びましょうか。-1"));
});
