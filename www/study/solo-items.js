// The items of the solo task on a static host, and their answers as scenes.

import { scatter } from "../../js/tangram.js";
import { clock } from "./clock.js";

/** @import { Scene, SceneObject } from "../../pkg/scene.js" */
/** @import { Language } from "../shared/language.js" */
/** @import { Act } from "./protocol.js" */

/**
 * @typedef {Scene & { language?: Language, pick?: { of?: string, ids: string[], ms: number } }} Answer
 * @typedef {{ began: number, objects: SceneObject[] }
 *   & ({ kind: "describe", ids: string[] } | { kind: "pick", of?: string, text: string })} Item
 */

const SHARE_OF_SETS = 0.2;

/** @template T @param {T[]} list */
const takeAny = (list) => list.splice(Math.floor(Math.random() * list.length), 1)[0];
/** @param {Answer} scene */
const descriptionOf = ({ events }) => events?.find((event) => event.type === "utterance")?.text ?? "";

/**
 * Every second item is a pick, while there is a description left to pick from.
 * @param {Answer[]} answers This participant's.
 * @param {Answer[]} earlier Other people's.
 * @returns {Item}
 */
export function drawItem(answers, earlier) {
  const isPicked = (/** @type {Answer} */ scene) => answers.some(({ pick }) => pick && pick.of === scene.id);
  const pool = earlier.filter((scene) => descriptionOf(scene) && !isPicked(scene));
  if (answers.length % 2 === 1 && pool.length > 0) {
    const scene = takeAny(pool);
    return { kind: "pick", began: clock(), objects: scene.objects, of: scene.id, text: descriptionOf(scene) };
  }
  const objects = scatter();
  const unmarked = objects.map(({ id }) => id);
  const ids = Array.from({ length: Math.random() < SHARE_OF_SETS ? 2 : 1 }, () => takeAny(unmarked)).sort();
  return { kind: "describe", began: clock(), objects, ids };
}

/**
 * @param {Item} item
 * @param {Act} act
 * @returns {Answer}
 */
export function answerTo(item, act) {
  const { objects } = item;
  const t = Math.max(clock() - item.began, 0);
  if (item.kind === "pick" && act.type === "pick") return { objects, pick: { of: item.of, ids: act.ids, ms: t } };
  if (item.kind !== "describe" || act.type !== "describe") throw new Error(`${act.type} does not answer this item`);
  const said = { t, text: act.words.text, speaker: "solver" };
  const utterance = { ...said, typed: act.words.ago.map((ago) => Math.max(t - ago, 0)) };
  return {
    objects,
    events: [
      { type: "utterance", ...utterance },
      { type: "mention", ...said, ids: item.ids, start: 0, tags: ["solo"] },
    ],
  };
}
