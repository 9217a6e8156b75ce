// Safari ends the composition before it reports the Enter that confirmed it; only this code gives that Enter away.
const HANDLED_BY_IME = 229;

/**
 * Calls `submit` on Enter, but not on the Enter that confirms an IME conversion, nor on Shift+Enter.
 * @param {HTMLElement} field
 * @param {() => void} submit
 * @param {AbortSignal} [signal]
 */
export function onEnter(field, submit, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    // A form around the field must not take Safari's Enter for a submission either.
    event.preventDefault();
    if (event.keyCode !== HANDLED_BY_IME && !event.repeat) submit();
  }
  field.addEventListener("keydown", onKey, { signal });
}
