// Where the visitor has lately pointed. People point by stopping or clicking, not in passing, so a word that is said
// on the way to a stop or just after it belongs to that stop.

/** @import { Point } from "../../../../pkg/scene.js" */

/**
 * @typedef {object} Stay The pointer in one place, until the next stay.
 * @property {number} t Of `performance.now()`.
 * @property {string | null} id The piece under it.
 * @property {Point | null} point `null` off the board.
 * @property {boolean} [isClick]
 */

/** In the board's units. A hand at rest trembles by less. */
const TREMOR = 10;
const SHORTEST_STOP_MS = 200;
/** A word that is further than this from any stop gets the pointer as it passed. */
const REACH_MS = 500;
const MEMORY_MS = 60_000;

/** @type {Stay} */
const NOWHERE = { t: -Infinity, id: null, point: null };

export class Trail {
  #stays = [NOWHERE];

  /** @param {Stay} stay */
  add(stay) {
    const last = this.#stays[this.#stays.length - 1];
    const [from, to] = [last.point, stay.point];
    const isSamePlace = from && to && last.id === stay.id && Math.hypot(to[0] - from[0], to[1] - from[1]) < TREMOR;
    if (isSamePlace && !stay.isClick) return;
    this.#stays.push(stay);
    while (this.#stays[1].t < stay.t - MEMORY_MS) this.#stays.shift();
  }

  /**
   * What a word that began at `t` points at.
   * @param {number} t
   */
  at(t) {
    let [nearest, leastGap] = [this.#stays.findLast((stay) => stay.t <= t) ?? NOWHERE, REACH_MS];
    for (const [index, stay] of this.#stays.entries()) {
      const until = this.#stays[index + 1]?.t ?? Infinity;
      const isStop = stay.point && (stay.isClick || until - stay.t >= SHORTEST_STOP_MS);
      const gap = Math.max(stay.t - t, t - until, 0);
      if (isStop && gap <= leastGap) [nearest, leastGap] = [stay, gap];
    }
    return nearest;
  }
}
