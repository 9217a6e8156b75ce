// A game without a page, and a short notation for what the computer makes of an utterance.
import { readFile } from "node:fs/promises";
import init, { Actions } from "kosoado";
import { adjust, centerOf, newPuzzle, scatter } from "kosoado/tangram";
import { withColors } from "../../www/demo/pieces.js";
import { LEXICON, Operator } from "../../www/demo/play/operator.js";
import { newTalk } from "../../www/demo/play/talk.js";

await init();
export const operator = new Operator(Actions.fromLexicon(await readFile(LEXICON, "utf8")));

export async function goalOf(name) {
  return JSON.parse(await readFile(new URL(`../../study/goals/${name}.goal.json`, import.meta.url), "utf8")).objects;
}

const NAMES = { 1: "red", 2: "blue", 3: "green", 4: "purple", 5: "pink", 6: "square", 7: "orange" };
/** Red is the large triangle on the right. Purple, the small one on the left, is left of the square. */
const PLACES = {
  1: [860, 260],
  2: [140, 180],
  3: [500, 70],
  4: [60, 520],
  5: [880, 600],
  6: [210, 500],
  7: [520, 630],
};
const { goal, area } = newPuzzle(await goalOf("duck"));
const objects = scatter(1).map(({ id, outline }) => {
  const [x, y] = centerOf(outline);
  return { id, outline: adjust([{ id, outline }], id, { dx: PLACES[id][0] - x, dy: PLACES[id][1] - y }) };
});
export const opening = () => newTalk({ objects: withColors(objects), goal, area, name: "duck", events: [] });

/** The response to the last of some utterances. */
export function say(talk, ...texts) {
  return texts.reduce((last, text) => operator.hear(last.talk, text), { talk });
}

const named = (ids) => ids.map((id) => NAMES[id]).join("+");
const arrow = ([x, y]) => ["↖↑↗", "←·→", "↙↓↘"][Math.sign(Math.round(y)) + 1][Math.sign(Math.round(x)) + 1];

function noted({ ids, motion }) {
  if (!motion) return named(ids);
  const { type, turns, vertical, direction, side, distance, landmark, gap, edge } = motion;
  const parts = [
    named(ids),
    type,
    turns,
    vertical && "vertical",
    (direction ?? side) && arrow(direction ?? side),
    landmark && named(landmark),
    distance > 9999 ? "edge" : distance && Math.round(distance),
    gap > 0 && "gap",
    edge,
  ];
  return parts.filter((part) => part || part === 0).join(" ");
}

/** Such as "red turn 2; red beside ↑ square", or "which purple pink". */
export function notation(reply) {
  if (reply.kind === "done") return reply.deeds.map(noted).join("; ");
  if (reply.kind === "which")
    return `which ${reply.options
      .map(({ ids }) => named(ids))
      .sort()
      .join(" ")}`;
  return reply.kind === "lack" ? `lack ${reply.lack}` : reply.kind;
}
