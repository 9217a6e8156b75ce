// The board at any moment of a recording. Each thing that moves has a track of its own, so that a jump costs no
// more than a frame of play.

import { centerOf, defaultArea } from "../../js/tangram.js";

/** @import { Point, SceneEvent, SceneObject } from "../../pkg/scene.js" */
/** @import { Board } from "../board/board.js" */
/** @import { Recording } from "./recording.js" */

const MARGIN = 40;
const LONG_MS = 3_600_000;
const OUT_OF_SIGHT = -1e4;

/**
 * How many of the sorted items come at or before `t`.
 * @param {{ t: number }[]} items
 * @param {number} t
 */
export function countUpTo(items, t) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle].t <= t) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The corners of the box around some points.
 * @param {Point[]} points
 */
export function boundsOf(points) {
  const extreme = (/** @type {Math["min"]} */ pick) =>
    points.reduce(([x, y], point) => [pick(x, point[0]), pick(y, point[1])], points[0] ?? [0, 0]);
  const [[left, top], [right, bottom]] = [extreme(Math.min), extreme(Math.max)];
  return { left, top, width: right - left, height: bottom - top };
}

/**
 * The board shows no depth.
 * @param {number[]} center
 * @returns {Point}
 */
const flat = ([x, y]) => [x, y];

/**
 * @param {Point[]} outline
 * @param {Point} center
 * @returns {Point[]}
 */
function movedTo(outline, [toX, toY]) {
  const [fromX, fromY] = centerOf(outline);
  return outline.map(([x, y]) => [x + toX - fromX, y + toY - fromY]);
}

/**
 * Every object's outline at the start, and after each `add` or `position` event. A point is drawn as a small box.
 * @param {Recording} recording
 */
function outlinesOf({ allObjects, events }) {
  const spread = boundsOf(allObjects.flatMap(({ outline, center }) => outline ?? (center ? [flat(center)] : [])));
  const side = Math.max(spread.width, spread.height) / 9 || 1;
  /** @type {(object: SceneObject) => Point[]} */
  const boxOf = ({ center, size }) => {
    const [[x, y], [width, height]] = [center ?? [0, 0], size ?? [side, side]];
    return [-1, 1].flatMap((v) =>
      [v, -v].map((u) => /** @type {Point} */ ([x + (u * width) / 2, y + (v * height) / 2])),
    );
  };
  // Reversed, so that an id which is used again starts with its first object.
  const tracks = new Map(
    allObjects.toReversed().map((it) => [it.id, [{ t: -Infinity, outline: it.outline ?? boxOf(it) }]]),
  );
  for (const event of events) {
    if (event.type === "add") {
      tracks.get(event.object.id)?.push({ t: event.t, outline: event.object.outline ?? boxOf(event.object) });
    }
    if (event.type !== "position") continue;
    const track = tracks.get(event.id) ?? [];
    const before = track[track.length - 1].outline;
    track.push({ t: event.t, outline: event.outline ?? movedTo(before, flat(event.center ?? centerOf(before))) });
  }
  return tracks;
}

/**
 * A study's coordinates are the board's. Any others are scaled to fit it.
 * @param {Point[]} points
 * @param {boolean} hasShapes Whether the objects are more than points.
 * @returns {(point: Point) => Point}
 */
function fitToBoard(points, hasShapes) {
  const [area, { left, top, width, height }] = [defaultArea(), boundsOf(points)];
  const isInside = Math.min(left, top, area.width - left - width, area.height - top - height) >= -1;
  if (hasShapes && isInside && width > area.width / 5) return (point) => point;
  const scale = Math.min((area.width - 2 * MARGIN) / (width || 1), (area.height - 2 * MARGIN) / (height || 1));
  return ([x, y]) => [
    (x - left - width / 2) * scale + area.width / 2,
    (y - top - height / 2) * scale + area.height / 2,
  ];
}

export class Replay {
  #board;
  #recording;
  /** How many of the recording's changes the board shows. */
  #changesShown = 0;
  #outlines;
  #onNewObjects;
  #fit;
  /**
   * Each begins with the state before the first event.
   * @type {SceneEvent[][]}
   */
  #tracks;
  /** @type {(SceneEvent | undefined)[]} */
  #shown = [];
  /**
   * When pieces were being handled.
   * @type {{ from: number, to: number }[]}
   */
  moves = [];

  /**
   * @param {Recording} recording
   * @param {Board} board
   * @param {() => void} onNewObjects Called when the board has been drawn afresh, and so has lost its highlights.
   */
  constructor(recording, board, onNewObjects) {
    const { allObjects, events, utterances } = recording;
    const outlines = outlinesOf(recording);
    const operations = events.filter((event) => event.type === "operation");
    const t = -Infinity;
    this.#board = board;
    this.#recording = recording;
    this.#outlines = outlines;
    this.#onNewObjects = onNewObjects;
    const corners = [...outlines.values()].flat().flatMap(({ outline }) => outline);
    this.#fit = fitToBoard(
      corners,
      allObjects.every(({ outline, size }) => outline ?? size),
    );
    this.#tracks = [
      ...[...outlines].map(([id, track]) =>
        track.map((it) => ({ type: /** @type {const} */ ("position"), id, ...it })),
      ),
      [{ type: "operation", t, ids: [], action: "release" }, ...operations],
      [{ type: "pointer", t, x: OUT_OF_SIGHT, y: OUT_OF_SIGHT }, ...events.filter((event) => event.type === "pointer")],
    ];
    // A scene's clock may have started long before its first event.
    const first = events[0]?.t ?? 0;
    this.start = first >= 0 && first < LONG_MS ? 0 : first;
    const soundEnds = recording.scene.sound ? Number(recording.scene.duration) || 0 : 0;
    this.end = utterances.reduce((end, { sent }) => Math.max(end, sent), Math.max(events.at(-1)?.t ?? 0, soundEnds));
    for (const [index, { t, action }] of operations.entries()) {
      if (action !== "release") this.moves.push({ from: t, to: operations[index + 1]?.t ?? this.end });
    }
    /** Where stepping stops: at each message, and at the end of each move. */
    this.stops = [this.start, ...utterances.map(({ shown }) => shown), ...this.moves.map(({ to }) => to), this.end];
    this.stops.sort((a, b) => a - b);
    this.#showObjects(0);
  }

  /**
   * Shows the objects that there are after `count` changes. The tracks then put them in their places.
   * @param {number} count
   */
  #showObjects(count) {
    const objects = this.#recording.objectsAfter(count);
    const outlineOf = (/** @type {string} */ id) => this.#outlines.get(id)?.[0].outline.map(this.#fit);
    this.#board.setObjects(objects.map((it) => ({ ...it, outline: outlineOf(it.id) })));
    [this.#changesShown, this.#shown] = [count, []];
  }

  /** @param {number} t */
  show(t) {
    const changes = countUpTo(this.#recording.changes, t);
    if (changes !== this.#changesShown) {
      this.#showObjects(changes);
      this.#onNewObjects();
    }
    for (const [index, track] of this.#tracks.entries()) {
      const event = track[countUpTo(track, t) - 1];
      if (event === this.#shown[index]) continue;
      this.#shown[index] = event;
      this.#board.apply(this.#fitted(event));
    }
  }

  /**
   * @param {SceneEvent} event
   * @returns {SceneEvent}
   */
  #fitted(event) {
    if (event.type === "position") return { ...event, outline: event.outline?.map(this.#fit) };
    if (event.type !== "pointer" || event.x === OUT_OF_SIGHT) return event;
    const [x, y] = this.#fit([event.x, event.y]);
    return { ...event, x, y };
  }
}
