// The keyboard. texts.js lists these keys for the annotator.

const NUDGE_MS = 100;
const REPEATING = /^(Arrow.*|[yz])$/i;
const PRESSABLE = "button, summary, [role=button], [type=checkbox]";

/**
 * @param {object} targets
 * @param {import("./player.js").Player} targets.player
 * @param {() => import("./editor.js").Editor | undefined} targets.editor Undefined while labels cannot be changed.
 * @param {(direction: "undo" | "redo") => void} targets.travel
 * @param {import("./speech/speech.js").Speech} [targets.speech]
 * @param {string[]} targets.ids The pieces. A digit picks the one of that name.
 * @param {AbortSignal} signal
 */
export function listenToKeys({ player, editor, travel, speech, ids }, signal) {
  /**
   * @param {KeyboardEvent} event
   * @returns {(() => void) | undefined}
   */
  function actionOf({ key, code, shiftKey, ctrlKey, metaKey }) {
    if (ctrlKey || metaKey) {
      const direction = shiftKey || key.toLowerCase() === "y" ? "redo" : "undo";
      return /^[yz]$/i.test(key) ? () => travel(direction) : undefined;
    }
    // By its place, since Shift changes the character.
    const digit = code.match(/^(?:Digit|Numpad)(\d)$/)?.[1];
    if (digit && ids.includes(digit)) return () => editor()?.pick(digit, shiftKey);
    const decline = () => editor()?.decline();
    return {
      Enter: () => editor()?.accept(),
      Delete: decline,
      Backspace: decline,
      Escape: () => editor()?.open(undefined),
      ArrowUp: () => editor()?.move(-1),
      ArrowDown: () => editor()?.move(1),
      e: () => editor()?.setMode(editor()?.mode === "either" ? "set" : "either"),
      ArrowLeft: () => (shiftKey ? player.nudge(-NUDGE_MS) : player.step(-1)),
      ArrowRight: () => (shiftKey ? player.nudge(NUDGE_MS) : player.step(1)),
      " ": () => player.toggle(),
      r: speech && (() => speech.hearLine()),
      t: speech && (() => speech.correctLine()),
      n: speech && (() => speech.addLine()),
    }[key.length === 1 ? key.toLowerCase() : key];
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const target = event.target instanceof Element ? event.target : document.body;
    if (event.altKey || event.isComposing || target.matches("input:not([type]), #line *")) return;
    const action = actionOf(event);
    if (!action) return;
    // A key that is held down must not settle proposals that nobody has read, even through a focused button.
    if (event.repeat && !REPEATING.test(event.key)) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    if (["Enter", " "].includes(event.key) && target.matches(PRESSABLE)) return;
    event.preventDefault();
    action();
  }

  /**
   * A click leaves no control focused, so that Enter accepts rather than pressing that control again.
   * @param {MouseEvent} event
   */
  function onClick(event) {
    const { activeElement } = document;
    const isByPointer = event.detail > 0 || !activeElement?.matches(":focus-visible");
    if (isByPointer && activeElement instanceof HTMLElement && activeElement.matches(PRESSABLE)) activeElement.blur();
  }

  document.addEventListener("keydown", onKey, { signal, capture: true });
  // Early enough to hear the second click of a double click, which goes no further.
  addEventListener("click", onClick, { signal, capture: true });
}
