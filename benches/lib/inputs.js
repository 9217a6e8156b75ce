// What the benchmarks feed the package.
import { existsSync, readFileSync } from "node:fs";
import init, { describe } from "../../js/index.js";
import { scatter } from "../../js/tangram.js";

/** @import { Scene, SceneEvent, SceneObject } from "../../pkg/scene.js" */

await init();

/** @param {string} path From the repository's root. */
export const readText = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

/** The name of the large anaphora model, if its file is here. */
export const LARGE_MODEL = ["anaphora-large"].filter((name) =>
  existsSync(new URL(`../../models/${name}.bin`, import.meta.url)),
);

/** Documents of a few sentences, one to a line. */
export const SAMPLE = readText("benches/lib/sample.txt")
  .trim()
  .split("\n\n")
  .map((document) => `${document}\n`);

/** @param {string[]} documents */
export const countSentences = (documents) => documents.join("").split("\n").length - 1;

/**
 * Play at 65 cursor samples a second, with a drag and a mention every ten seconds.
 * @param {number} seconds
 * @returns {Scene}
 */
export function play(seconds) {
  const objects = scatter(1);
  /** @type {SceneEvent[]} */
  const events = [];
  for (let sample = 0; sample < seconds * 65; sample++) {
    const t = Math.round((sample * 1000) / 65);
    const [x, y] = [500 + 430 * Math.sin(t / 930) * Math.cos(t / 4100), 350 + 300 * Math.sin(t / 1370)];
    events.push({ t, type: "pointer", x: Math.round(x), y: Math.round(y) });
    if (sample % 650 !== 649) continue;
    const turn = Math.floor(sample / 650);
    const [id, other] = [turn % 7, (turn * 3 + 1) % 7].map((index) => objects[index].id);
    events.push({ t, type: "operation", ids: [id], action: "move" }, { t, type: "position", id, center: [x, y] });
    events.push({ t, type: "operation", ids: [id], action: "release" });
    events.push({ t, type: "mention", ids: turn % 4 ? [id] : [id, other], text: "それ" });
  }
  return { objects, events };
}

/**
 * Whole tangram sets side by side, cut off at `count` pieces.
 * @param {number} count
 * @returns {Scene}
 */
export function crowd(count) {
  /** @type {(object: SceneObject, set: number) => SceneObject} */
  const shifted = ({ id, outline = [] }, set) => ({
    id: `${set}-${id}`,
    outline: outline.map(([x, y]) => [x + 1000 * (set % 12), y + 700 * Math.floor(set / 12)]),
  });
  const sets = Array.from({ length: Math.ceil(count / 7) }, (_, set) =>
    scatter(set).map((piece) => shifted(piece, set)),
  );
  return { objects: sets.flat().slice(0, count) };
}

const GOODS = ["desk lamp", "coffee mug", "backpack", "sofa", "notebook", "headphones", "kettle", "umbrella"];

/**
 * A shop's table as `kosoado/dom` reads it. Each row is five objects: itself, a name, a price and two buttons.
 * @param {number} count
 * @returns {Scene}
 */
export function shop(count) {
  const rows = Array.from({ length: count / 5 }, (_, row) => {
    const [name, price] = [row === 2 ? "Mori teapot" : `${GOODS[row % GOODS.length]} ${row}`, `$${10 + row * 3}`];
    /** @type {(x: number, width: number, attributes: Record<string, string>) => SceneObject} */
    const cell = (x, width, attributes) => {
      return { id: `${row}-${x}`, center: [x, 40 * row], size: [width, width > 500 ? 38 : 24], attributes };
    };
    return [
      cell(300, 600, { type: "row", label: name, description: price }),
      cell(100, 180, { type: "link", label: name, within: price }),
      cell(250, 60, { type: "cell", label: price, within: name }),
      cell(450, 60, { type: "button", label: "Edit", within: name }),
      cell(530, 60, { type: "button", label: "Delete", within: name }),
    ];
  });
  return { objects: rows.flat() };
}

/**
 * A request and its answer, over and over.
 * @param {number} count
 */
export function turns(count) {
  const texts = ["正方形を拾ってきてくれる？", "はい、分かりました。"];
  return Array.from({ length: count }, (_, turn) => ({ speaker: "AB"[turn % 2], text: texts[turn % 2] }));
}

/**
 * The scene after as many utterances as a dialogue remembers.
 * @param {Scene} scene
 * @returns {Scene}
 */
export function afterTalk({ objects, events = [] }) {
  const t = events.at(-1)?.t ?? 0;
  /** @type {SceneEvent[]} */
  const talk = turns(8).map((turn) => ({ t, type: "utterance", ...turn }));
  return { objects, events: [...events, ...talk] };
}

/**
 * JSON Lines of scenes in which each of the seven pieces is described once.
 * @param {number} scenes
 */
export function corpus(scenes) {
  const lines = Array.from({ length: scenes }, (_, seed) => {
    const objects = scatter(seed);
    const mention = (/** @type {SceneObject} */ { id }, /** @type {number} */ t) => {
      return { t, type: "mention", ids: [id], text: describe([id], { objects }).text };
    };
    return `${JSON.stringify({ objects, events: objects.map(mention) })}\n`;
  });
  return lines.join("");
}
