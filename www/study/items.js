// The two kinds of item of the solo task, under the server and on a static host alike.

import { watchClickCount } from "../shared/clicks.js";
import { html } from "../shared/elements.js";
import { composer } from "./composer.js";
import { boardOf, button, choices, table } from "./parts.js";

/** @import { Context, Views } from "./context.js" */

/** @param {Iterable<string>} ids */
const marks = (ids) => Array.from(ids, (id) => ({ id, strength: 1 }));

/** @param {string} title @param {{ round: number, rounds: number }} view @param {Context} context */
const heading = (title, { round, rounds }, { texts }) => [
  html("h1", { tabindex: -1 }, title),
  html("span", { class: "round" }, texts.item(round, rounds)),
];

/**
 * A board with marked pieces, beside the means to describe them.
 * @param {Views["describe"]} view
 * @param {Context} context
 * @param {Node[]} side
 */
export function describing(view, context, side) {
  const board = boardOf(context, { objects: view.objects });
  board.highlight(marks(view.ids));
  const card = html("div", { class: "card item" }, ...side);
  return table(heading(context.texts.describe(view.ids.length), view, context), [board.element], [card]);
}

/** @param {Views["describe"]} view @param {Context} context */
export function describe(view, context) {
  const { texts, act } = context;
  const { element } = composer(context, {
    placeholder: texts.description,
    label: texts.next,
    onSubmit(words) {
      element.disabled = true;
      act({ type: "describe", round: view.round, words });
    },
  });
  return describing(view, context, [html("p", { class: "muted" }, texts.describeHelp), element]);
}

/** @param {Views["pick"]} view @param {Context} context */
export const pick = (view, context) => picking(view, context, html("blockquote", {}, html("bdi", {}, view.text)));

/**
 * A board to pick from, beside a description.
 * @param {Omit<Views["pick"], "text">} view
 * @param {Context} context
 * @param {HTMLElement} quote
 * @param {HTMLElement} [answers] Gets the buttons.
 */
export function picking(view, context, quote, answers = html("div")) {
  const { texts, act, draft } = context;
  /** @type {Set<string>} */
  const picked = new Set(/** @type {string[] | null} */ (draft.recall()));
  const next = button(texts.next, () => act({ type: "pick", round: view.round, ids: [...picked].sort() }), "primary");
  const none = button(texts.nothingFits, () => act({ type: "pick", round: view.round, ids: [] }));
  const isRepeatedClick = watchClickCount(context.signal);
  const board = boardOf(context, {
    objects: view.objects,
    onPick(id) {
      if (!id || isRepeatedClick()) return;
      if (!picked.delete(id)) picked.add(id);
      draft.keep([...picked]);
      showPicked();
    },
  });
  function showPicked() {
    board.highlight(marks(picked));
    next.disabled = picked.size === 0;
  }
  showPicked();
  answers.append(choices(next, none));
  const side = html("div", { class: "card item" }, quote, html("p", { class: "muted" }, texts.pickHelp), answers);
  return table(heading(texts.pick, view, context), [board.element], [side]);
}
