// One click can put the next proposal, or another view, under the pointer. A second click must not act on that.

/** Of the press that is going on. */
let clicks = 0;

/** For the board, which picks on `pointerup`. That event does not count clicks, but the `mousedown` before it does. */
export const isRepeatedClick = () => clicks > 1;

/** Makes the buttons ignore all but the first click of a run, unless they have `data-repeats`. */
export function ignoreDoubleClicks() {
  /** @param {UIEvent} event */
  function count(event) {
    clicks = event.type === "mousedown" ? event.detail : 0;
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    const button = event.target instanceof Element && event.target.closest("button:not([data-repeats])");
    if (!(button instanceof HTMLElement) || event.detail < 2) return;
    event.stopPropagation();
    // As after any click, so that Enter accepts.
    button.blur();
  }

  for (const type of /** @type {const} */ (["pointerdown", "mousedown", "keydown"])) {
    document.addEventListener(type, count, { capture: true });
  }
  document.addEventListener("click", onClick, { capture: true });
}
