// The first click of a double click often changes what is under the pointer, and the second must not act on that.

/**
 * Makes a double click, or an Enter that is held down, press the page's controls once.
 * @param {string} [repeatable] Selects the controls that are meant to be pressed in quick succession.
 */
export function ignoreRepeatedPresses(repeatable) {
  /** @param {Event} event */
  function ignore(event) {
    const control = event.target instanceof Element && event.target.closest("button, a, label, input");
    if (!control || (repeatable && control.matches(repeatable))) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", (event) => event.detail > 1 && ignore(event), { capture: true });
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignore(event), { capture: true });
}

/**
 * Returns a test of whether the press that is going on repeats a click. The board needs it because it picks on
 * `pointerup`, which does not count clicks; the `mousedown` before it does.
 * @param {AbortSignal} signal
 */
export function watchClickCount(signal) {
  let clicks = 0;
  /** @param {UIEvent} event */
  function count(event) {
    clicks = event.type === "mousedown" ? event.detail : 0;
  }
  for (const type of /** @type {const} */ (["pointerdown", "mousedown", "keydown"])) {
    document.addEventListener(type, count, { capture: true, signal });
  }
  return () => clicks > 1;
}
