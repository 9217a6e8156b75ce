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
