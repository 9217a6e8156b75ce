// The practice puzzle and the pair's puzzles.

import { html, pointsOf, svg } from "../shared/elements.js";
import { callAttention } from "./attention.js";
import { chat } from "./chat.js";
import { clock } from "./clock.js";
import { boardOf, button, countdown, table } from "./parts.js";
import { talk } from "./voice/talk.js";

/** @import { Point, SceneEvent } from "../../pkg/scene.js" */
/** @import { Act, Status } from "../shared/server.js" */
/** @import { Context, Views } from "./context.js" */

const MARGIN = 12;

/** @param {Point[][]} rings @param {Context} context */
function goalCard(rings, { texts }) {
  const [xs, ys] = [0, 1].map((axis) => rings.flat().map((corner) => corner[axis]));
  const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
  const viewBox = `${left} ${top} ${Math.max(...xs) + MARGIN - left} ${Math.max(...ys) + MARGIN - top}`;
  const [hints, note] = [svg("g", { class: "hints" }), html("span", { class: "muted", role: "status" })];
  const figure = svg("path", { d: rings.map((ring) => `M${pointsOf(ring)}Z`).join("") });
  const picture = svg("svg", { viewBox, role: "img", "aria-label": texts.goal }, figure, hints);
  return {
    element: html("div", { class: "card goal" }, html("h2", {}, texts.goal), picture, note),
    /** @param {Point[][]} outlines @param {boolean} isClose */
    advise(outlines, isClose) {
      hints.replaceChildren(...outlines.map((outline) => svg("polygon", { points: pointsOf(outline) })));
      note.replaceChildren(outlines.length ? texts.hint : "", isClose ? html("b", {}, texts.close) : "");
    },
  };
}

/** @param {Views["practice"]} view @param {Context} context */
export function practice({ objects, goal }, context) {
  const { texts, act, draft } = context;
  const board = boardOf(context, {
    objects: draft.recall() ?? objects,
    interactive: true,
    onEvent(event) {
      if (event.type !== "operation" || event.action !== "release") return;
      draft.keep(board.objects);
      act({ type: "practice", objects: board.objects });
    },
  });
  const help = html("p", { class: "card" }, texts.practiceHelp);
  return table(
    [html("h1", { tabindex: -1 }, texts.practice)],
    [board.element],
    [goalCard(goal, context).element, help],
  );
}

/** @param {Views["puzzle"]} view @param {Context} context */
export function puzzle(view, context) {
  const { texts, act, listen, signal } = context;
  const { dialogue, role } = view;
  // A board emits only the operator's moves, each of which is an act.
  const onEvent = (/** @type {SceneEvent} */ event) => act(/** @type {Act} */ (event), dialogue);
  const board = boardOf(context, { objects: view.objects, clock, onEvent });
  const goal = view.goal && goalCard(view.goal, context);
  const channel = context.voice ? talk(view, context.voice, context) : chat(view, context);
  const [time, notice] = [html("span"), html("div", { class: "notice", role: "status" })];
  let calling = new AbortController();

  /** @param {Status} status */
  function showStatus(status) {
    const { remainingMs, partnerAwayMs, idleMs, hints, isClose, ending, voice } = status;
    const repairMs = voice?.repairMs ?? null;
    time.replaceChildren(countdown(remainingMs, partnerAwayMs === null && repairMs === null && !ending));
    goal?.advise(hints, isClose);
    board.setInteractive(role === "operator" && !ending);
    channel.showStatus(status);
    calling.abort();
    notice.classList.toggle("good", ending === "solved");
    if (ending) {
      notice.replaceChildren(html("b", {}, ending === "solved" ? texts.solved : texts.timedOut), texts.comingUp);
    } else if (partnerAwayMs !== null) {
      notice.replaceChildren(html("span", {}, `${texts.partnerAway} `, countdown(partnerAwayMs)));
    } else if (repairMs !== null) {
      const words = voice?.own === "dead" ? texts.voice.ownDead : texts.voice.partnerDead;
      notice.replaceChildren(html("span", {}, `${words} `, countdown(repairMs)));
    } else if (idleMs !== null) {
      calling = new AbortController();
      callAttention(texts.stillThere, calling.signal);
      const here = button(texts.amHere, () => act({ type: "ready" }), "primary");
      notice.replaceChildren(html("span", {}, `${texts.stillThere} `, countdown(idleMs)), here);
    } else {
      notice.replaceChildren();
    }
  }

  /** @param {Views["puzzle"]} view */
  function catchUp({ objects, cursor, status }) {
    // The operator's own board is never behind the server's: if another page has moved a piece, the screen is new.
    if (role === "solver") board.setObjects(objects);
    if (role === "solver" && cursor) board.apply({ type: "pointer", t: 0, x: cursor[0], y: cursor[1] });
    showStatus(status);
  }

  listen((message) => {
    if (message.type === "view" && message.view.stage === "puzzle") catchUp(message.view);
    if (message.type === "status") showStatus(message.status);
    for (const event of message.type === "relay" ? message.events : []) {
      if (event.type === "pointer" || event.type === "position" || event.type === "operation") board.apply(event);
    }
  });
  signal.addEventListener("abort", () => calling.abort());
  for (const { act, t, dialogue: at } of context.unseen) {
    if (at === dialogue && act.type === "position") board.apply({ ...act, t });
  }
  catchUp(view);

  const heading = [
    html("h1", { tabindex: -1, class: `role ${role}` }, texts.roles[role]),
    html("p", { class: "muted" }, texts.duties[role]),
    html("span", { class: "round" }, texts.puzzle(view.round, view.rounds)),
    html("span", { class: "time" }, html("small", { class: "muted" }, `${texts.timeLeft} `), time),
  ];
  return table(heading, [board.element, notice], goal ? [goal.element, channel.element] : [channel.element]);
}
