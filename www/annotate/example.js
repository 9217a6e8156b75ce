// A short made-up dialogue, so that the page can be tried without a study.

import { adjust, centerOf, scatter } from "../../js/tangram.js";

/** @import { Point, SceneEvent } from "../../pkg/scene.js" */

const SAMPLE_MS = 16;
const KEYSTROKE_MS = { ja: 260, en: 90 };

/** @type {{ speaker?: string, ja?: string, en?: string, point?: string, drag?: Point, turns?: number }[]} */
const SCRIPT = [
  { speaker: "solver", ja: "まず、正方形を真ん中に置いてください", en: "First, put the square in the middle" },
  { point: "6", drag: [510, 330] },
  { speaker: "solver", ja: "それを45度回して", en: "Turn it by 45 degrees" },
  { turns: 1 },
  { speaker: "solver", ja: "次は大きい三角を使います", en: "Next we need a big triangle" },
  { point: "1" },
  { speaker: "operator", ja: "これでいいですか？", en: "Is this one all right?" },
  { speaker: "solver", ja: "はい。それを正方形の左に", en: "Yes. Move it left of the square" },
  { drag: [400, 350] },
  { speaker: "solver", ja: "もう一つの大きい三角は右側へ", en: "The other big triangle goes on the right" },
  { point: "2", drag: [680, 330] },
  { speaker: "operator", ja: "小さい三角2つはどうしますか", en: "What about the two small triangles?" },
  { speaker: "solver", ja: "まだです。先に平行四辺形を上に", en: "Not yet. The parallelogram goes on top first" },
  { point: "7", drag: [520, 200] },
];

/** @param {import("../shared/language.js").Language} language */
export function exampleFile(language) {
  const objects = scatter(5);
  const pieces = structuredClone(objects);
  /** @type {(SceneEvent & { sent?: number, typed?: number[] })[]} */
  const events = [];
  let [t, piece] = [1000, pieces[0]];
  /** @type {Point} */
  let cursor = [500, 660];

  /** @param {import("../../pkg/board.js").Adjustment} change */
  function change(change) {
    piece.outline = adjust(pieces, piece.id, change);
    events.push({ type: "position", t, id: piece.id, outline: piece.outline });
  }
  /** @param {"move" | "rotate" | "release"} action */
  const operate = (action) => events.push({ type: "operation", t, ids: [piece.id], action, by: "operator" });
  /** @type {(to: Point, isDragging: boolean) => void} */
  const glide = (to, isDragging) => {
    for (let left = 60; left > 0; left--) {
      const [dx, dy] = [(to[0] - cursor[0]) / Math.ceil(left / 3), (to[1] - cursor[1]) / Math.ceil(left / 3)];
      cursor = [cursor[0] + dx, cursor[1] + dy];
      t += SAMPLE_MS;
      events.push({ type: "pointer", t, x: Math.round(cursor[0]), y: Math.round(cursor[1]), by: "operator" });
      if (isDragging) change({ dx, dy });
    }
  };

  for (const { speaker, point, drag, turns, [language]: text } of SCRIPT) {
    if (text) {
      const typed = Array.from(text, (_, index) => t + index * KEYSTROKE_MS[language]);
      const sent = t + text.length * KEYSTROKE_MS[language];
      events.push({ type: "utterance", t, speaker, text, typed, sent });
      t = sent;
    }
    piece = pieces.find(({ id }) => id === point) ?? piece;
    const [x, y] = centerOf(piece.outline ?? []);
    // Clear of the number in the middle.
    if (point) glide([x + 12, y + 14], false);
    if (drag || turns) operate(drag ? "move" : "rotate");
    if (drag) glide(drag, true);
    if (turns) change({ turns });
    if (drag || turns) operate("release");
    t += 800;
  }
  const scene = { version: 1, id: "example", synthetic: true, objects, events };
  return new File([JSON.stringify(scene)], `example-${language}.json`, { lastModified: 0 });
}
