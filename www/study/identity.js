// Who a participant is.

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

/** Prolific's id for one submission; a worker has one in each study that they take. Empty elsewhere. */
export const sessionId = () => new URLSearchParams(location.search).get("SESSION_ID") ?? "";

/**
 * Where the browser keeps something of this participant's.
 * @param {string} name
 * @param {string} place Tells one study from another on the same host.
 */
export const storageKey = (name, place, session = sessionId()) => `${name} ${place} ${workerId()} ${session}`.trimEnd();
