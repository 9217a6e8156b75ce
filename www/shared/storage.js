// What must outlive a reload. Where storage is blocked or full, a page still works for as long as it is open.

/** @typedef {"localStorage" | "sessionStorage"} Store The second is this tab's alone, and ends with it. */

/**
 * @template T
 * @param {string} key
 * @param {Store} [store]
 * @returns {T | null}
 */
export function recall(key, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(`kosoado ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Returns whether it was kept.
 * @param {string} key
 * @param {unknown} value `null` forgets the key.
 * @param {Store} [store]
 */
export function keep(key, value, store = "localStorage") {
  try {
    if (value === null) window[store].removeItem(`kosoado ${key}`);
    else window[store].setItem(`kosoado ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * Calls `listener` when another tab changes what is kept under the key.
 * @param {string} key
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onKeptElsewhere(key, listener, signal) {
  addEventListener("storage", (event) => event.key === `kosoado ${key}` && listener(), { signal });
}
