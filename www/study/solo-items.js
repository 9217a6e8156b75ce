// The items of the solo task on a static host, and their answers as scenes.

import { descriptionEvents, mask, soloItem } from "../../js/tangram.js";
import { clock } from "./clock.js";

/** @import { Scene, SceneObject } from "../../pkg/scene.js" */
/** @import { Language } from "../shared/language.js" */
/** @import { Act } from "../shared/server.js" */

/**
 * @typedef {Scene & { language?: Language, pick?: { of?: string, ids: string[], ms: number } }} Answer
 * @typedef {{ began: number, objects: SceneObject[] }
 *   & ({ kind: "describe", ids: string[] } | { kind: "pick", of?: string, text: string })} Item
 */

/** @param {Answer} scene */
const descriptionOf = ({ events }) => String(events?.find((event) => event.type === "utterance")?.text ?? "");

/**
 * The next item. A description is masked before it is quoted, since the file of earlier answers may be from anywhere.
 * @param {Answer[]} answers This participant's.
 * @param {Answer[]} earlier Other people's.
 * @returns {Item}
 */
export function drawItem(answers, earlier) {
  const isPicked = (/** @type {Answer} */ scene) => answers.some(({ pick }) => pick && pick.of === scene.id);
  const pool = earlier.filter((scene) => descriptionOf(scene) && !isPicked(scene));
  const item = soloItem(answers.length + 1, pool.length);
  if (item.kind === "describe") return { ...item, began: clock() };
  const scene = pool[item.description];
  return { kind: "pick", began: clock(), objects: scene.objects, of: scene.id, text: mask(descriptionOf(scene), []) };
}

/**
 * A description is masked as it is written: its author's ids are known only here, and others will download it.
 * @param {Item} item
 * @param {Act} act
 * @param {string[]} ownIds The participant's worker id, session id and code.
 * @returns {Answer}
 */
export function answerTo(item, act, ownIds) {
  const { objects } = item;
  const ms = Math.max(clock() - item.began, 0);
  if (item.kind === "pick" && act.type === "pick") return { objects, pick: { of: item.of, ids: act.ids, ms } };
  if (item.kind !== "describe" || act.type !== "describe") throw new Error(`${act.type} does not answer this item`);
  return { objects, events: descriptionEvents(mask(act.words.text, ownIds), act.words.ago, ms, item.ids) };
}
