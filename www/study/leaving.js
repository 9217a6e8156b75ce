// The Leave button, and the question that it asks first.

import { byId, html } from "../shared/elements.js";
import { button } from "./parts.js";

/** @import { Texts } from "./texts.js" */

/** @typedef {keyof Texts["leaving"]} Terms What leaving now would mean. */

/** @param {() => void} onLeave */
export function leaveButton(onLeave) {
  const opener = byId("leave", HTMLButtonElement);
  // The browser's own `confirm` would freeze the page, and go on promising terms that no longer hold.
  const dialog = html("dialog", { class: "card sheet", "aria-labelledby": "leave-question" });
  document.body.append(dialog);
  opener.addEventListener("click", () => dialog.showModal());
  /** @type {Terms | null} */
  let offered = null;

  /** @param {Terms | null} terms `null` hides the button. @param {Texts} texts */
  return function offer(terms, texts) {
    if (terms === offered) return;
    offered = terms;
    dialog.close();
    opener.hidden = terms === null;
    if (terms === null) return;
    const [label, question, explanation] = texts.leaving[terms];
    const stay = button(texts.stay, () => dialog.close(), "primary");
    const leave = button(label, () => {
      dialog.close();
      onLeave();
    });
    opener.textContent = label;
    dialog.replaceChildren(
      html("h2", { id: "leave-question" }, question),
      html("p", {}, explanation),
      html("div", { class: "actions" }, stay, leave),
    );
  };
}
