// Plays the games of tests/fixtures/games/, and judges each turn by what a player would see on the board.
import { centerOf, newPuzzle, overlap } from "kosoado/tangram";
import { withColors } from "../../www/demo/pieces.js";
import { changedIds } from "../../www/demo/play/stage.js";
import { newTalk } from "../../www/demo/play/talk.js";
import { goalOf, notation, say } from "./play-tools.js";

const AREA = { width: 900, height: 540 };
const IDS = { red: "1", blue: "2", green: "3", purple: "4", pink: "5", yellow: "6", orange: "7" };
const WAYS = { left: [-1, 0], right: [1, 0], up: [0, -1], top: [0, -1], above: [0, -1] };
Object.assign(WAYS, { down: [0, 1], bottom: [0, 1], below: [0, 1] });
/** A piece that is turned may slide this far, into a slot or back onto the board. */
const SETTLING = 60;

const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
const size = (vector) => Math.hypot(...vector);
const cosine = (a, b) => (a[0] * b[0] + a[1] * b[1]) / (size(a) * size(b));
const mean = (points) => points.reduce(plus).map((sum) => sum / points.length);
const wayOf = (word) => mean(word.split("-").map((part) => WAYS[part]));
const outlineOn = (objects, id) => objects.find((object) => object.id === id).outline;

/** The corners around their centre. */
const facing = (outline) => outline.map((corner) => minus(corner, centerOf(outline)));
const isSame = (a, b) => a.every((corner) => b.some((other) => size(minus(corner, other)) < 1));

function turned(corners, steps) {
  const [sin, cos] = [Math.sin, Math.cos].map((ratio) => ratio((steps * Math.PI) / 4));
  return corners.map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]);
}

/** How a piece must face. Each check gets its corners before and after, and what the pattern matched. */
const FACINGS = [
  [/^turned$/, (was, is) => [1, -1].some((steps) => isSame(turned(was, steps), is))],
  [/^turned (-?\d)$/, (was, is, steps) => isSame(turned(was, Number(steps)), is)],
  [/^flipped$/, (was, is) => isSame(mirrored(was), is)],
  [/^upside down$/, (was, is) => [was, mirrored(was)].some((corners) => isSame(turned(corners, 4), is))],
  [/^points (\S+)$/, (_, is, way) => cosine(is.toSorted((a, b) => size(a) - size(b))[0], wayOf(way)) > 0.99],
  [/^lies level$/, (_, is) => is.some((a) => is.some((b) => isSame([minus(a, b)], [[100, 0]])))],
];

function mirrored(corners) {
  return corners.map(([x, y]) => [-x, y]);
}

/** Where a piece must go. Each check gets the piece's move, and what the pattern matched. */
const PLACES = [
  [/^moved (\S+)$/, ({ slide }, way) => cosine(slide, wayOf(way)) > 0.7],
  [/^moved (\S+) a little$/, ({ slide }, way) => cosine(slide, wayOf(way)) > 0.7 && size(slide) < 55],
  [/^moved (\S+) (\d+)$/, ({ slide }, way, far) => cosine(slide, wayOf(way)) > 0.99 && Math.abs(size(slide) - far) < 1],
  [/^reaches (\S+)$/, ({ outline }, side) => outline.some((corner) => isAtEdge(corner, wayOf(side)))],
  [/^in (\S+)$/, ({ center, goal }, slots) => slots.split("|").some((id) => isInSlot(center, goal, id))],
  [/^touches (\S+)$/, (move, other) => gapTo(move, other) < 2],
  [/^(left|right|above|below)(?: of)? (\S+)$/, (move, side, other) => isBeside(move, wayOf(side), other)],
  [/^nears (\S+)$/, ({ slide, center, after }, other) => cosine(slide, minus(middleOf(after, other), center)) > 0.7],
  [/^swapped (\S+)$/, ({ center, before }, other) => size(minus(center, middleOf(before, other))) < SETTLING],
];

const idsOf = (names) => names.split("+").map((name) => IDS[name]);
const middleOf = (objects, names) => mean(idsOf(names).map((id) => centerOf(outlineOn(objects, id))));
const isAtEdge = ([x, y], [dx, dy]) => Math.abs(dx ? x - (dx > 0) * AREA.width : y - (dy > 0) * AREA.height) < 1;
const isInSlot = (center, goal, id) => size(minus(center, centerOf(outlineOn(goal, id)))) < SETTLING;
const gapTo = ({ outline, after }, names) =>
  Math.min(...idsOf(names).map((id) => -overlap(outline, outlineOn(after, id))));
const isBeside = (move, way, names) =>
  gapTo(move, names) < 30 && cosine(minus(move.center, middleOf(move.after, names)), way) > 0.55;

/** Whether the piece went as the claims say, and in no other way. */
function isAsClaimed(id, claims, { before, after, goal }) {
  const [old, outline] = [before, after].map((objects) => outlineOn(objects, id));
  const center = centerOf(outline);
  const move = { outline, center, slide: minus(center, centerOf(old)), before, after, goal };
  const verdicts = (checks, ...given) =>
    claims.flatMap((claim) =>
      checks.flatMap(([pattern, check]) =>
        pattern.test(claim) ? check(...given, ...pattern.exec(claim).slice(1)) : [],
      ),
    );
  const [facings, places] = [verdicts(FACINGS, facing(old), facing(outline)), verdicts(PLACES, move)];
  if (facings.length + places.length !== claims.length) throw new Error(`cannot read “${claims}”`);
  if (facings.length === 0) facings.push(isSame(facing(old), facing(outline)));
  if (places.length === 0) places.push(size(move.slide) < SETTLING);
  return [...facings, ...places].every(Boolean);
}

const isQuestion = ({ kind, lack }) => kind === "which" || (kind === "lack" && /direction|spot|partner/.test(lack));
/** What the computer says when it must move nothing. */
const STILL = {
  asks: isQuestion,
  refuses: (reply) => /^(nothing|lack)$/.test(reply.kind) && !isQuestion(reply),
  nothing: ({ kind }) => kind === "thanks" || kind === "kept",
  offers: ({ kind, deeds }) => kind === "unknown" && deeds.length > 0,
  misreads: ({ kind, deeds }) => kind === "unknown" && deeds.length === 0,
  hint: ({ kind }) => kind === "hint",
};

/** `boards` are the board's states so far, without those that were undone. */
function isMet(expected, { reply, talk }, boards) {
  const { objects: after, goal } = talk.stage;
  const parts = expected.split(", ");
  const before = parts[0] === "reset" ? boards[0] : (parts[0] === "undone" && boards.at(-2)) || boards.at(-1);
  const changed = changedIds(before, after);
  if (Object.hasOwn(STILL, expected)) return changed.length === 0 && STILL[expected](reply);
  if (!/^(done|undone|reset)$/.test(reply.kind)) return false;

  const claims = new Map();
  const landmarks = [];
  for (const part of parts.filter((part) => part.includes(" "))) {
    const [, names, claim] = /^(\S+) (.*)$/.exec(part);
    const ids = names.split("|").map((name) => IDS[name]);
    const id = ids.find((one) => changed.includes(one)) ?? ids[0];
    claims.set(id, [...(claims.get(id) ?? []), claim]);
    // A landmark may make room.
    landmarks.push(...idsOf(claim.split(" ").at(-1)));
  }
  const isAllowed = (id) => claims.has(id) || landmarks.includes(id);
  return changed.every(isAllowed) && [...claims].every(([id, own]) => isAsClaimed(id, own, { before, after, goal }));
}

/**
 * Each turn of a file's games. Its verdict is "understood", or else "asked" if nothing moved, and "wrong" if
 * something did. A game goes on from wherever a miss has left it.
 */
export async function judgeGames(file) {
  const turns = [];
  for (const game of file.split(/^game /m).slice(1)) {
    const [heading, ...lines] = game.split("\n").filter((line) => line && !line.startsWith("#"));
    const [name, seed] = heading.split(" ");
    const puzzle = newPuzzle(await goalOf(name), Number(seed), AREA);
    let talk = newTalk({ ...puzzle, objects: withColors(puzzle.objects), name, events: [] });
    const boards = [talk.stage.objects];
    for (const line of lines) {
      const [text, expected] = line.split(" => ");
      const response = say(talk, text);
      const { objects } = response.talk.stage;
      const met = expected.split(" or ").find((one) => isMet(one, response, boards));
      const hasMoved = changedIds(talk.stage.objects, objects).length > 0;
      const verdict = met ? "understood" : hasMoved ? "wrong" : "asked";
      turns.push({ verdict, text, report: `${name}: ${line}, but ${notation(response.reply)}` });
      if (met?.startsWith("undone") && boards.length > 1) boards.pop();
      if (met !== "undone" && changedIds(boards.at(-1), objects).length > 0) boards.push(objects);
      talk = response.talk;
    }
  }
  return turns;
}
