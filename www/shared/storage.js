// What must outlive a reload. Where storage is blocked or full, a page still works for as long as it is open.

/**
 * @template T
 * @param {string} key
 * @returns {T | null}
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`kosoado ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Returns whether it was kept.
 * @param {string} key
 * @param {unknown} value `null` forgets the key.
 */
export function keep(key, value) {
  try {
    if (value === null) localStorage.removeItem(`kosoado ${key}`);
    else localStorage.setItem(`kosoado ${key}`, JSON.stringify(value));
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
