// From what a clause says to a motion of the board's geometry, or to what it lacks.

import { isTurn } from "../language/clauses.js";

/** @import { Motion } from "../../../../js/tangram.js" */
/** @import { Point } from "../../../../pkg/scene.js" */
/** @import { Clause } from "../language/clauses.js" */

/** @typedef {"direction" | "spot" | "angle" | "partner"} Lack */

/** In board units. The square's side is 71. @type {Record<string, number>} */
export const DISTANCES = { TINY: 8, LITTLE: 20, USUAL: 60, LOT: 160, ALL: 100_000 };
/** @type {Record<string, number>} */
const UNITS = { TIMES: 60, STEPS: 20, PIXELS: 1, MILLIMETRES: 3.8, CENTIMETRES: 38, INCHES: 96, PIECES: 70.71 };
/** A bare number up to this counts steps. A larger one is pixels or degrees. */
const MOST_STEPS = 8;
const GAP = 25;
/** @type {Record<string, Point>} */
const LIES = { HORIZONTAL: [1, 0], VERTICAL: [0, 1], DIAGONAL: [1, -1] };

/** @param {Point} side @returns {Point} */
export const opposite = ([x, y]) => [0 - x, 0 - y];

/** Whether it needs other pieces, even if it names none. @param {Clause} clause */
export const needsLandmark = ({ verb, relation, side, place, goal, end }) =>
  /SWAP|STACK|ALIGN/.test(`${verb}`) ||
  (Boolean(relation) && !place && !goal && !end && (!side || /TOUCHING|ATOP/.test(`${relation}`)));

/** 1 for clockwise. @param {Clause} clause */
export function spinOf({ spin, side, against }) {
  if (spin) return spin === "CLOCKWISE" ? 1 : -1;
  return side?.[0] || (against ? -1 : 1);
}

/**
 * @param {Clause} clause
 * @param {{ landmark?: string[], spot?: Point, middle: Point, towardLandmark?: Point }} scene
 * @returns {Motion | Lack}
 */
export function motionOf(clause, scene) {
  const { verb, side, lie, face, part, relation } = clause;
  if (verb === "FLIP" || lie === "OVERTURNED") {
    return { type: "flip", vertical: /VERTICAL|UPSIDE_DOWN/.test(`${lie}`) || side?.[0] === 0 };
  }
  if ((face || part) && relation !== "TOUCHING" && verb !== "MOVE") {
    const direction = scene.towardLandmark ?? side;
    if (direction) return { type: "face", direction: part === "LONG_SIDE" ? opposite(direction) : direction };
  }
  const isSliding = verb === "MOVE" || scene.landmark || clause.goal || clause.place;
  if (lie && LIES[lie] && !isSliding && !side && !clause.number) return { type: "lay", direction: LIES[lie] };
  if (isTurn(clause)) return face && !side ? "direction" : turn(clause);
  if (clause.goal && relation !== "AWAY") return { type: "fit", side };
  if (scene.landmark) return relative(clause, scene.landmark);
  if (verb === "FIT" && !clause.place) return { type: "fit", side };
  if (clause.place === "HERE" && !side) return scene.spot ? { type: "to", point: scene.spot } : "spot";
  if (clause.place === "CENTER" && !side) return { type: "to", point: scene.middle };
  if (!side) return "direction";
  return relation === "UNTIL" ? { type: "push", direction: side } : slide(clause, side);
}

/**
 * @param {Clause} clause
 * @returns {Motion | Lack}
 */
function turn(clause) {
  const { number, unit, size, side, lie, spin } = clause;
  if (side?.[1] && number === undefined && !spin) return { type: "face", direction: side };
  const usual = lie === "UPSIDE_DOWN" || lie === "AROUND" ? 180 : size === "LOT" ? 90 : 45;
  const isCount = unit ? /TIMES|STEPS/.test(unit) : Math.abs(number ?? 0) <= MOST_STEPS;
  const degrees = number === undefined ? usual : number * (unit === "CIRCLES" ? 360 : isCount ? 45 : 1);
  const turns = ((degrees / 45) * spinOf(clause)) % 8;
  return Number.isInteger(turns) ? { type: "turn", turns: turns || 0 } : "angle";
}

/** @param {Clause} clause */
function distanceOf({ number, unit, size }) {
  if (number === undefined) return DISTANCES[size ?? "USUAL"];
  return Math.min(number * (UNITS[unit ?? ""] ?? (number <= MOST_STEPS ? UNITS.STEPS : 1)), DISTANCES.ALL);
}

/**
 * @param {Clause} clause
 * @param {Point} direction
 * @returns {Motion}
 */
function slide(clause, direction) {
  const { verb, end, extreme, size, number, more, unit } = clause;
  const hasAmount = Boolean(size || number !== undefined || more);
  const isToEdge = end || (!hasAmount && (extreme || verb === "PUT"));
  if (isToEdge) return { type: "slide", direction, distance: DISTANCES.ALL, exact: true };
  const exact = number !== undefined && unit !== "TIMES";
  return { type: "slide", direction, distance: distanceOf(clause), exact };
}

/**
 * @param {Clause} clause
 * @param {string[]} landmark
 * @returns {Motion | Lack}
 */
function relative(clause, landmark) {
  const { verb, relation, side, size, number, part } = clause;
  if (verb === "SWAP") return { type: "swap", landmark };
  if (verb === "ALIGN" && !side) return { type: "align", landmark };
  if (relation === "BETWEEN" && landmark.length < 2) return "partner";
  if (relation === "BETWEEN" || (!side && (verb === "STACK" || clause.place === "CENTER")))
    return { type: "amid", landmark };
  if (!side && (relation === "TOWARD" || relation === "AWAY") && verb !== "PUT") {
    return { type: "approach", landmark, distance: distanceOf(clause) * (relation === "AWAY" ? -1 : 1) };
  }
  if (relation === "AWAY") return side ? slide(clause, side) : { type: "approach", landmark, distance: -DISTANCES.LOT };
  const isApart = relation === "NEAR" || (size && relation !== "TOUCHING");
  return {
    type: "beside",
    landmark,
    side: relation === "UNTIL" ? side && opposite(side) : (side ?? (relation === "ATOP" ? [0, -1] : undefined)),
    gap: number === undefined ? (isApart ? GAP : 0) : Math.abs(distanceOf(clause)),
    edge: /** @type {Record<string, "long" | "short">} */ ({ LONG_SIDE: "long", SHORT_SIDE: "short" })[part ?? ""],
  };
}
