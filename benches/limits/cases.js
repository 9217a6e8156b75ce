// Inputs just under and far over each limit of docs/limits.md, in the shapes that cost the most.
import { deflateSync } from "node:zlib";

/** @import { Point, Scene, SceneObject } from "../../pkg/scene.js" */

/**
 * @typedef {{ expr: string, scene: Scene, lexicon?: string }
 *   | { utterance: string, scene: Scene }
 *   | { ids: string[], scene: Scene }
 *   | { text: string }
 *   | { file: string, isStreamed?: true }
 *   | { model: Uint8Array }} Input
 */

/** @type {(part: string, length: number) => string} */
const fill = (part, length) => part.repeat(Math.floor(length / part.length));

/** @type {<T>(length: number, make: (index: number) => T) => T[]} */
const list = (length, make) => Array.from({ length }, (_, index) => make(index));

/**
 * Regular polygons in a grid, each as wide as its cell, so that round ones touch.
 * @param {number} count
 * @param {(index: number) => number} [verticesOf]
 * @returns {SceneObject[]}
 */
function grid(count, verticesOf = (index) => 3 + (index % 2)) {
  const columns = Math.ceil(Math.sqrt(count));
  return list(count, (index) => {
    const [x, y, vertices] = [20 * (index % columns), 20 * Math.floor(index / columns), verticesOf(index)];
    const angles = list(vertices, (vertex) => (2 * Math.PI * vertex) / vertices);
    const outline = angles.map((angle) => /** @type {Point} */ ([x + 10 * Math.cos(angle), y + 10 * Math.sin(angle)]));
    return { id: String(index), outline };
  });
}

const few = () => ({ objects: grid(7) });
const many = () => ({ objects: grid(20_000) });

/** @param {number} count */
const cursor = (count) =>
  list(count, (t) => ({
    type: /** @type {const} */ ("pointer"),
    t,
    x: 30 + 30 * Math.cos(t / 9),
    y: 30 + 30 * Math.sin(t / 9),
  }));

/** One object is moved and then mentioned, again and again. @param {number} count */
const moves = (count) =>
  list(
    count,
    (t) =>
      /** @type {NonNullable<Scene["events"]>} */ ([
        { type: "operation", t, ids: ["0"], action: "move" },
        { type: "position", t, id: "0", center: [-50 - t, 0] },
        { type: "mention", t, ids: ["0"] },
      ]),
  ).flat();

/** @type {(word: string, pos: string) => string} */
const knpWord = (word, pos) => `${word} * * ${pos} 0 * 0 * 0 * 0\n`;

/** Each phrase depends on the next. @type {(phrases: number, words: (index: number) => string) => string} */
const knpChain = (phrases, words) =>
  `${list(phrases, (index) => `* ${index + 1 < phrases ? index + 1 : -1}D\n${words(index)}`).join("")}EOS\n`;

const STORY = "太郎は駅で本を買った。家に帰って読み、翌日の朝に友人へ貸した。\n";

/** @type {Record<string, () => Input>} */
export const UNDER = {
  "20,000 objects": () => ({ expr: "正方形の右の大きい三角", scene: many() }),
  "20,000 objects, a plural landmark": () => ({ expr: "全部の三角の隣の正方形", scene: many() }),
  "20,000 objects, between them": () => ({ expr: "全部の三角の間の正方形", scene: many() }),
  "20,000 objects, inside them": () => ({ expr: "the square inside all the triangles", scene: many() }),
  "20,000 objects on one spot": () => ({
    expr: "くっついている図形",
    scene: { objects: list(20_000, (index) => ({ id: String(index), center: [0, 0], size: [9, 9] })) },
  }),
  "20,000 objects, 50,000 events": () => ({ expr: "それ", scene: { ...many(), events: cursor(50_000) } }),
  "20,000 objects, 100 moves": () => ({ expr: "それ", scene: { ...many(), events: moves(100) } }),
  "20,000 objects, a list of 450": () => ({ expr: "三角と".repeat(450), scene: many() }),
  "20,000 objects, 499 words": () => ({ expr: "赤".repeat(499), scene: many() }),
  "20,000 objects, 100 expressions": () => ({ utterance: "三角を回す。".repeat(100), scene: many() }),
  "20,000 objects, describe": () => ({ ids: ["10001"], scene: many() }),
  "20,000 objects, describe 60": () => ({ ids: list(60, (index) => String(317 * index)), scene: many() }),
  "1,000 objects of 1,000 vertices": () => ({ expr: "くっついている図形", scene: { objects: grid(1000, () => 1000) } }),
  "1,000,000 events": () => ({ expr: "それ", scene: { ...few(), events: cursor(1_000_000) } }),
  "expression: a list": () => ({ expr: fill("三角、", 2000), scene: few() }),
  "expression: a list that shares nouns": () => ({ expr: fill("赤と", 1000) + fill("丸", 1000), scene: few() }),
  "expression: readings within readings": () => ({
    expr: `${fill("三角、", 1900)}${"のうち".repeat(8)}`,
    scene: few(),
  }),
  "expression: sides within sides": () => ({
    expr: `${fill("丸と", 1900)}丸${"の上の隣".repeat(4)}の丸`,
    scene: few(),
  }),
  "expression: repairs": () => ({ expr: fill("右、左、", 2000), scene: few() }),
  "utterance: pronouns": () => ({ utterance: fill("それを", 20_000), scene: few() }),
  "utterance: pauses": () => ({ utterance: fill("、", 20_000), scene: few() }),
  "utterance: letters and digits": () => ({ utterance: fill("a1", 20_000), scene: few() }),
  "lexicon: 190,000 words": () => ({
    expr: "w7",
    scene: few(),
    lexicon: list(190_000, (index) => `TRI: w${index}\n`).join(""),
  }),
  "lexicon: 1,000 groups": () => ({
    expr: "w7",
    scene: few(),
    lexicon: list(150_000, (index) => (index < 1000 ? `$g${index} = w${index}\n` : `TRI: $g${index % 1000}\n`)).join(
      "",
    ),
  }),
  "text: prose": () => ({ text: fill(STORY, 1_000_000) }),
  "text: one letter": () => ({ text: fill("あ", 1_000_000) }),
  "text: the shortest sentences": () => ({ text: fill("あ。", 1_000_000) }),
  "text: brackets": () => ({ text: fill("「（", 500_000) + fill("）」", 500_000) }),
  "text: markup": () => ({ text: fill("- 田中：**林檎**《りんご》を[買(か)った](a)[1]。\n", 1_000_000) }),
  "text: subtitles": () => ({ text: fill("0:01,000 --> 0:02,000\n<v 母>本を\n\n", 1_000_000) }),
  "text: blank lines": () => ({ text: fill("\n", 1_000_000) }),
  "text: combining marks": () => ({ text: `か${fill("\u3099", 999_999)}` }),
  "tree: 2,000 verbs a sentence": () => ({ file: knpChain(2000, () => knpWord("見る", "動詞")).repeat(10) }),
  "tree: 2,000 nouns a sentence": () => ({ file: knpChain(2000, () => knpWord("猫", "名詞")).repeat(10) }),
};

/** @type {Record<string, () => Input>} */
export const OVER = {
  objects: () => ({ expr: "それ", scene: { objects: Array(3_000_000).fill({ id: "a", center: [0, 0] }) } }),
  vertices: () => ({ expr: "それ", scene: { objects: [{ id: "a", outline: Array(10_000_000).fill([0, 0]) }] } }),
  "vertices in all": () => ({ expr: "それ", scene: { objects: Array(5000).fill(grid(1, () => 1000)[0]) } }),
  "words times objects": () => ({ expr: fill("三角と", 2000), scene: many() }),
  expression: () => ({ expr: fill("あ", 50_000_000), scene: few() }),
  utterance: () => ({ utterance: fill("あ", 50_000_000), scene: few() }),
  "nesting in words": () => ({ expr: fill("三角の右の", 2000), scene: few() }),
  "nesting in brackets": () => ({ expr: `${"(丸 (右 ".repeat(200)}${"))".repeat(200)}`, scene: few() }),
  "lexicon: words": () => ({ expr: "a", scene: few(), lexicon: `TRI: ${"(a|b|c)".repeat(40)}` }),
  "lexicon: letters": () => ({ expr: "a", scene: few(), lexicon: `TRI: ${"(a|b)".repeat(16)}${"c".repeat(1400)}` }),
  "lexicon: empty words": () => ({ expr: "a", scene: few(), lexicon: `TRI: ${"(|)".repeat(16)}\n`.repeat(2000) }),
  text: () => ({ text: fill("あ", 100_000_000) }),
  "antecedents: one long address": () => ({
    text: `http://${fill("a", 900_000)}は${fill("走って、転んだ。", 20_000)}`,
  }),
  "tree: words in a sentence": () => ({ file: `* -1D\n${knpWord("a", "名詞").repeat(1_000_000)}` }),
  "tree: phrases in a sentence": () => ({ file: "* 1D\n".repeat(20_000_000) }),
  // The command reads such a file in parts, so there it is past no limit.
  "tree: text": () => ({ isStreamed: true, file: `* 0 -1D\n${"aaaa\t,,,,,\n".repeat(1000)}EOS\n`.repeat(10_000) }),
  "model: unpacked size": () => ({
    // A list of 100 million empty n-grams.
    model: Buffer.concat([
      Buffer.from("kosoado parser 1\n"),
      deflateSync(Buffer.concat([Buffer.from([0x80, 0xc2, 0xd7, 0x2f]), Buffer.alloc(200_000_000)]), { level: 1 }),
    ]),
  }),
};
