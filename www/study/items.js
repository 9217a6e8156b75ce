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

/** @param {Views["describe"]} view @param {Context} context */
export function describe(view, context) {
  const { texts, act } = context;
  const board = boardOf(context, { objects: view.objects });
  board.highlight(marks(view.ids));
  const { element } = composer(context, {
    placeholder: texts.description,
    label: texts.next,
    onSubmit(words) {
      element.disabled = true;
      act({ type: "describe", round: view.round, words });
    },
  });
  const side = html("div", { class: "card item" }, html("p", { class: "muted" }, texts.describeHelp), element);
  return table(heading(texts.describe(view.ids.length), view, context), [board.element], [side]);
}

/** @param {Views["pick"]} view @param {Context} context */
export function pick(view, context) {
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
  const quote = html("blockquote", {}, html("bdi", {}, view.text));
  const side = html(
    "div",
    { class: "card item" },
    quote,
    html("p", { class: "muted" }, texts.pickHelp),
    choices(next, none),
  );
  return table(heading(texts.pick, view, context), [board.element], [side]);
}
