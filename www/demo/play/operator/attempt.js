// Carries out the clauses of one utterance on a copy of the stage, as far as they go.

import { outcomes, progress } from "../../../../js/tangram.js";
import { onlyNames } from "../language/clauses.js";
import { centerOfPiece, changedIds, withEvents, withOperation, withOutlines } from "../stage.js";
import { continued } from "./continuation.js";
import { motionOf } from "./motions.js";
import { partiesOf, runnersUp } from "./parties.js";
import { REGIONS } from "./regions.js";

/** @import { Motion } from "../../../../js/tangram.js" */
/** @import { Point } from "../../../../pkg/scene.js" */
/** @import { Clause } from "../language/clauses.js" */
/** @import { Doubt } from "./parties.js" */
/** @import { Stage } from "../stage.js" */

/**
 * @typedef {object} Deed One clause, carried out. Without a motion, its pieces were only named.
 * @property {Clause} clause
 * @property {string[]} ids
 * @property {number} probability Of `ids`.
 * @property {Motion} [motion]
 * @property {number} [filledAt] Where in the text the object was left unsaid.
 * @property {"placed" | "misfit" | "unchanged" | "madeRoom" | "otherPlace"} [note]
 */

/** @typedef {{ index: number, change: Clause, weight: number }} Alternative Another reading of clause `index`. */
/** @typedef {{ kind: "lack", lack: import("./motions.js").Lack | "ability" | "region" | "room" }} Lacking */
/** @typedef {(Doubt | Lacking) & { index: number }} Obstacle */
/** @typedef {{ stage: Stage, deeds: Deed[], alternatives: Alternative[], unknown: string[], obstacle?: Obstacle }} Attempt */

/** Another place for the same piece comes after every other piece that could have been meant. */
const VARIANT_WEIGHT = 0;
/** @type {Record<string, "rotate" | "flip">} */
const ACTIONS = { turn: "rotate", face: "rotate", lay: "rotate", flip: "flip" };

/**
 * @param {Stage} stage
 * @param {Clause[]} clauses
 * @param {{ previous?: Clause, spot?: Point }} context The clause before these, and where 「ここ」 is.
 * @returns {Attempt}
 */
export function attempt(stage, clauses, { previous, spot }) {
  /** @type {Attempt} */
  const state = { stage: withEvents(stage, { type: "utterance", text: "" }), deeds: [], alternatives: [], unknown: [] };
  if (clauses.some(({ verb }) => verb === "OTHER_VERB")) {
    return { ...state, obstacle: { kind: "lack", lack: "ability", index: 0 } };
  }
  for (const [index, clause] of clauses.entries()) {
    const before = state.deeds.findLast(({ motion }) => motion)?.clause ?? previous;
    const obstacle = carryOut(state, continued(clause, before), spot);
    if (obstacle) return { ...state, obstacle: { ...obstacle, index } };
  }
  return state;
}

/**
 * Adds the clause's deed to `state`, or returns what is in its way.
 * @param {Attempt} state
 * @param {Clause} clause
 * @param {Point | undefined} spot
 * @returns {Doubt | Lacking | undefined}
 */
function carryOut(state, clause, spot) {
  const { stage } = state;
  const index = state.deeds.length;
  const parties = partiesOf(stage, clause);
  const named = "kind" in parties ? [parties] : Object.values(parties);
  state.unknown.push(...named.flatMap(({ unknown }) => unknown));
  if ("kind" in parties) return parties;

  const { ids, probability } = parties.object;
  const landmark = parties.landmark?.ids;
  // The object comes last, so that the piece that moved is the one that is talked about.
  for (const group of [landmark, ids])
    if (group) state.stage = withEvents(state.stage, { type: "mention", ids: group });
  const deed = { clause, ids, probability, filledAt: clause.object?.text ? undefined : clause.gapAt };
  const { verb, also, ...rest } = clause;
  if (onlyNames(rest) && (!verb || verb === "TAKE")) return void state.deeds.push(deed);

  const [from, to] = [ids, landmark].map((group) => group && centerOfPiece(stage, group[0]));
  const towardLandmark = from && to && /** @type {Point} */ ([to[0] - from[0], to[1] - from[1]]);
  const middle = /** @type {Point} */ ([stage.area.width / 2, stage.area.height / 2]);
  const motion = motionOf(clause, { landmark, towardLandmark, spot, middle });
  if (typeof motion === "string") return { kind: "lack", lack: motion };
  const variant = clause.variant ?? 0;
  const slots = clause.region && REGIONS[stage.name ?? ""]?.[clause.region];
  if (clause.region && !slots) return { kind: "lack", lack: "region" };
  const goal = stage.goal.filter(({ id }) => !slots || slots.includes(id));
  const [moved, otherWay] = outcomes({ ...stage, goal }, ids, motion).slice(variant);
  if (!moved) return { kind: "lack", lack: "room" };

  const otherPlace = otherWay ? [{ change: { variant: variant + 1 }, weight: VARIANT_WEIGHT }] : [];
  state.alternatives.push(...[...runnersUp(stage, clause, parties), ...otherPlace].map((one) => ({ ...one, index })));
  state.stage = withOperation(withOutlines(state.stage, moved), ids, ACTIONS[motion.type] ?? "move");
  const note = noteOn(ids, motion, stage, state.stage) ?? (variant > 0 ? "otherPlace" : undefined);
  state.deeds.push({ ...deed, motion, note });
}

/**
 * @param {string[]} ids
 * @param {Motion} motion
 * @param {Stage} before
 * @param {Stage} after
 * @returns {Deed["note"]}
 */
function noteOn(ids, motion, before, after) {
  const { placed } = progress(after);
  const changed = changedIds(before.objects, after.objects);
  const isPlaced = ids.every((id) => placed.includes(id));
  if (motion.type === "fit" && !isPlaced) return "misfit";
  if (changed.length === 0) return "unchanged";
  if (isPlaced) return "placed";
  return motion.type === "beside" && changed.some((id) => !ids.includes(id)) ? "madeRoom" : undefined;
}
