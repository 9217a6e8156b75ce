// The board picks on `pointerup`, which does not count clicks. The `mousedown` before it does.

/**
 * Returns a test of whether the press that is going on repeats a click.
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
