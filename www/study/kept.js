// What must outlive a reload. Where storage is blocked or full, the page still works for as long as it is open.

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
 * @param {string} key
 * @param {unknown} value `null` forgets the key.
 */
export function keep(key, value) {
  try {
    if (value === null) localStorage.removeItem(`kosoado ${key}`);
    else localStorage.setItem(`kosoado ${key}`, JSON.stringify(value));
  } catch {
    // See above.
  }
}

/** Letters and digits without look-alikes, as in the server's codes. @param {number} count */
export function randomLetters(count) {
  const alphabet = "34679ACFGHJKMNPRTWXY";
  return Array.from(crypto.getRandomValues(new Uint32Array(count)), (n) => alphabet[n % alphabet.length]).join("");
}

/** The platform's id for this person. Without one they get their own, in the address, so that it survives a reload. */
export function workerId() {
  const address = new URL(location.href);
  const given = address.searchParams.get("PROLIFIC_PID") ?? address.searchParams.get("id");
  if (given !== null) return given;
  const made = randomLetters(16);
  address.searchParams.set("id", made);
  history.replaceState(null, "", address);
  return made;
}
