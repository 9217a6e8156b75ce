// The panel for the current expression: its referent, its tags, and accepting it.

import { button, byId, html } from "../shared/elements.js";

/** @import { Editor, Mode } from "./editor.js" */
/** @import { Label } from "./labels.js" */
/** @import { Recording } from "./recording.js" */
/** @import { Texts } from "./texts.js" */

/** @type {Mode[]} */
const MODES = ["one", "set", "either"];
/** With more objects than this, they are picked on the board only. */
const MAX_PIECE_BUTTONS = 15;

/** @param {string} advice What to say while there is no expression to work on. */
export function drawIdleInspector(advice) {
  byId("inspector", HTMLElement).replaceChildren(html("p", { class: "idle muted" }, advice));
}

/**
 * @param {Editor} editor
 * @param {Label} label The editor's current one.
 * @param {Recording} recording
 * @param {Texts} texts
 */
export function drawInspector(editor, label, recording, texts) {
  const panel = byId("inspector", HTMLElement);
  const origin = label.proposed ? texts.confirmedProposal : texts.confirmed;
  const unproposed = label.recorded ? texts.recorded : texts.draft;
  const open = label.probability === undefined ? unproposed : texts.proposed(Math.round(100 * label.probability));
  const head = html(
    "div",
    { class: "inspector-head" },
    html("h2", {}, recording.textOf(label)),
    html("span", { class: `badge ${label.confirmed ? "confirmed" : "open"}` }, label.confirmed ? origin : open),
    button({ id: "decline" }, () => editor.decline(), texts.decline, html("kbd", {}, "Del")),
    button(
      { id: "accept", class: "primary", disabled: !label.confirmed && label.ids.length === 0 },
      () => editor.accept(),
      label.confirmed ? texts.next : texts.accept,
      html("kbd", {}, "Enter"),
    ),
  );

  /** @type {(id: string, isOn: boolean) => Record<string, string>} */
  const toggle = (id, isOn) => ({ id, "aria-pressed": String(isOn) });
  const modes = MODES.map((mode) =>
    button(toggle(`mode-${mode}`, mode === editor.mode), () => editor.setMode(mode), texts[mode]),
  );
  const objects = recording.objectsFor(label);
  const pieces = (objects.length > MAX_PIECE_BUTTONS ? [] : objects).map(({ id }) =>
    button(
      { ...toggle(`piece-${id}`, label.ids.includes(id)), class: "chip" },
      (it) => editor.pick(id, it.shiftKey),
      id,
    ),
  );
  const meanings = new Map(Object.entries(texts.tags));
  const tags = [...new Set([...meanings.keys(), ...label.tags])].map((tag) => {
    const attributes = { ...toggle(`tag-${tag}`, label.tags.includes(tag)), class: "chip", title: meanings.get(tag) };
    return button(attributes, () => editor.toggleTag(tag), tag);
  });
  /** @type {(title: string, ...controls: Node[]) => HTMLElement} */
  const row = (title, ...controls) =>
    html(
      "div",
      { class: "inspector-row" },
      html("h3", {}, title),
      html("div", { role: "group", "aria-label": title }, ...controls),
    );

  const focused = panel.contains(document.activeElement) && document.activeElement?.id;
  panel.replaceChildren(
    head,
    row(texts.referent, html("span", { class: "segments" }, ...modes), ...pieces),
    row(texts.tagsTitle, ...tags),
  );
  if (focused) document.getElementById(focused)?.focus();
}
