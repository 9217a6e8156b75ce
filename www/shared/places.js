// Saying where in a file something went wrong.

/**
 * Puts the place before the message of a failure.
 * @template T
 * @param {string} place
 * @param {() => T} work
 */
export function at(place, work) {
  try {
    return work();
  } catch (error) {
    throw new Error(`${place}: ${/** @type {Error} */ (error).message}`);
  }
}
