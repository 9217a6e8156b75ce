// Carries out clauses on a copy of the stage, and tells the resolver what happened.

import { attempt } from "../../../js/tangram.js";
import { withEvents, withOperation, withOutlines } from "./stage.js";

/** @import { Motion } from "../../../js/tangram.js" */
/** @import { Note, Refusal } from "../../../pkg/board.js" */
/** @import { Clause } from "../../../pkg/understand.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @typedef {object} Deed One clause, carried out. Without a motion, its pieces were only named.
 * @property {string[]} ids
 * @property {number} probability Of `ids`.
 * @property {Motion} [motion]
 * @property {number} [filledAt] Where in the text the object was left unsaid.
 * @property {Note | "otherPlace"} [note]
 */

/** @type {Record<string, "rotate" | "flip">} */
const OPERATIONS = { turn: "rotate", face: "rotate", lay: "rotate", flip: "flip" };

/** @param {Deed} deed */
export const isMove = ({ motion }) => motion !== undefined;

/** @param {Clause} clause */
export const objectOf = (clause) => clause.arguments.find(({ role }) => role === "object");

/**
 * The object comes last, so that it is what the talk is about.
 * @param {Stage} stage
 * @param {Clause} clause
 */
export function withMentions(stage, clause) {
  const object = objectOf(clause);
  const named = [...clause.arguments.filter((other) => other !== object), ...(object ? [object] : [])];
  return named.reduce((said, { ids }) => (ids.length > 0 ? withEvents(said, { type: "mention", ids }) : said), stage);
}

/**
 * All of the clauses, or else the index of the first that cannot be done, and why.
 * @param {Stage} start
 * @param {Clause[]} clauses
 * @param {number} [lastWay] Which of its ways the last clause takes.
 * @returns {{ stage: Stage, deeds: Deed[] } | { refusal: Refusal, index: number }}
 */
export function carriedOut(start, clauses, lastWay = 0) {
  let stage = start;
  /** @type {Deed[]} */
  const deeds = [];
  for (const [index, clause] of clauses.entries()) {
    const { ids = [], probability = 0, gap: filledAt } = objectOf(clause) ?? {};
    stage = withMentions(stage, clause);
    if (clause.action === null) {
      if (ids.length > 0) deeds.push({ ids, probability });
      continue;
    }
    const tried = attempt(stage, clause, stage.name);
    if (tried.kind === "refused") return { refusal: tried.reason, index };
    const way = index === clauses.length - 1 ? lastWay : 0;
    if (way >= tried.ways.length) return { refusal: "room", index };
    const { moved, note } = tried.ways[way];
    stage = withOperation(withOutlines(stage, moved), tried.ids, OPERATIONS[tried.motion.type] ?? "move");
    const otherwise = way > 0 ? "otherPlace" : undefined;
    deeds.push({ ids: tried.ids, probability, motion: tried.motion, filledAt, note: note ?? otherwise });
  }
  return { stage, deeds };
}
