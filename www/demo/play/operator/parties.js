// Which pieces a clause is about: those to move, and those to move them by.

import { overlap } from "../../../../js/tangram.js";
import { resolveOn, withEvents, withoutPieces } from "../stage.js";
import { needsLandmark } from "./motions.js";

/** @import { Candidate } from "../../../../pkg/scene.js" */
/** @import { Clause, Name } from "../language/clauses.js" */
/** @import { Stage } from "../stage.js" */

/** @typedef {"object" | "landmark"} Role */
/** @typedef {Candidate & { unknown: string[] }} Referent */
/** @typedef {{ object: Referent, landmark?: Referent }} Parties */

/**
 * @typedef {{ kind: "which", role: Role, options: Candidate[], unknown: string[] }
 *   | { kind: "nothing", text: string, unknown: string[] }
 *   | { kind: "lack", lack: "itself", unknown: string[] }} Doubt
 */

/** It asks when a second answer has this share of the best one's probability. Saying no is cheap, so it is bold. */
const RIVAL_SHARE = 0.5;
/** An unsaid object is a zero pronoun, and is resolved as a pronoun is. */
const ZERO_PRONOUN = "it";
/** The share that a candidate is given when it is too unlikely for the resolver to list. */
const UNLISTED = 1e-5;
/** @type {Name} */
const UNSAID = { text: "" };

/**
 * @param {Stage} stage
 * @param {Clause} clause
 * @returns {Parties | Doubt}
 */
export function partiesOf(stage, clause) {
  const name = clause.object ?? UNSAID;
  const otherName = clause.landmark && { ...clause.landmark, isPlural: clause.relation === "BETWEEN" };
  const object = referent(stage, "object", name, []);
  // The landmark is not the piece to move, which may settle what that is.
  if (otherName && (!(name.text || name.ids) || "options" in object)) {
    const landmark = referent(stage, "landmark", otherName, []);
    const other = "ids" in landmark ? referent(stage, "object", name, landmark.ids) : name.text ? object : landmark;
    if (!("ids" in other)) return other;
    if ("ids" in landmark) return { object: other, landmark };
  }
  if (!("ids" in object)) return object;
  if (!otherName && !needsLandmark(clause)) return { object };
  const [first, ...rest] = object.ids;
  // 「赤と青をくっつけて」 moves one to the other.
  if (!otherName && rest.length > 0) return { object: { ...object, ids: [first] }, landmark: { ...object, ids: rest } };
  if (!otherName && clause.verb !== "SWAP") return { object, landmark: { ...object, ids: [nearest(stage, first)] } };
  // "Next to the other one" needs the first to have been named.
  const named = withEvents(stage, { type: "mention", ids: object.ids });
  const landmark = referent(named, "landmark", otherName ?? UNSAID, object.ids);
  return "ids" in landmark ? { object, landmark } : landmark;
}

/**
 * What each name would mean if the answer were refused, weighed by its share of that answer's probability.
 * @param {Stage} stage
 * @param {Clause} clause
 * @param {Parties} parties
 * @returns {{ change: Clause, weight: number }[]}
 */
export function runnersUp(stage, clause, { object, landmark }) {
  if (landmark && !clause.landmark && landmark.ids.length + object.ids.length > 2) return [];
  const roles = /** @type {const} */ ([
    ["object", object, landmark],
    ["landmark", landmark, object],
  ]);
  return roles.flatMap(([role, chosen, other]) => {
    const name = role === "object" ? (clause.object ?? UNSAID) : clause.landmark;
    if (!name || !chosen || chosen.ids.length > 1) return [];
    const rejected = [...(name.rejected ?? []), ...chosen.ids];
    const text = name.text || ZERO_PRONOUN;
    // Without the piece on the right, "the big triangle on the right" is the other big one.
    const { ids: best, candidates } = resolveOn(withoutPieces(stage, rejected), text);
    const ids = candidates.find(({ ids }) => ids.length === 1 && !other?.ids.includes(ids[0]))?.ids;
    if (!ids || best.length === 0) return [];
    const share = resolveOn(stage, text).candidates.find((one) => `${one.ids}` === `${ids}`)?.probability ?? UNLISTED;
    return { change: { [role]: { text: name.text, ids, rejected }, variant: 0 }, weight: share / chosen.probability };
  });
}

/**
 * @param {Stage} stage
 * @param {Role} role
 * @param {Name} name
 * @param {string[]} taken The pieces of the other role.
 * @returns {Referent | Doubt}
 */
function referent(stage, role, { text, ids, isPlural }, taken) {
  const isFree = (/** @type {{ ids: string[] }} */ group) => !group.ids.some((id) => taken.includes(id));
  const { candidates, unknownWords } = resolveOn(stage, text || ZERO_PRONOUN, isPlural ? "plural" : undefined);
  if (ids) {
    const probability = candidates.find((other) => `${other.ids}` === `${ids}`)?.probability ?? UNLISTED;
    return isFree({ ids }) ? { ids, probability, unknown: [] } : { kind: "lack", lack: "itself", unknown: [] };
  }
  const unknown = unknownWords;
  if (candidates[0].ids.length === 0) return { kind: "nothing", text, unknown };
  const fitting = candidates.filter((other) => other.ids.length > 0 && isFree(other));
  const anyPiece = stage.objects.map(({ id }) => ({ ids: [id], probability: 1 / stage.objects.length }));
  const options = !text && (fitting.length === 0 || role === "landmark") ? anyPiece.filter(isFree) : fitting;
  if (options.length === 0) return { kind: "lack", lack: "itself", unknown };
  const rivals = options.filter(({ probability }) => probability >= RIVAL_SHARE * options[0].probability);
  return rivals.length > 1 ? { kind: "which", role, options: rivals, unknown } : { ...options[0], unknown };
}

/**
 * @param {Stage} stage
 * @param {string} id
 */
function nearest({ objects }, id) {
  const own = objects.find((object) => object.id === id)?.outline ?? [];
  const others = objects.filter((object) => object.id !== id);
  const depths = others.map(({ outline = [] }) => overlap(own, outline));
  return others[depths.indexOf(Math.max(...depths))].id;
}
