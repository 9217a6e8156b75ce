// When each character of a draft was typed.

/**
 * The time of each UTF-16 unit of `after`, which an edit at `now` made of `before`. What replaces other text takes the
 * time at which that was begun, if `converts`: an IME turns みぎの into 右の long after the word was started.
 * @param {string} before
 * @param {number[]} times
 * @param {string} after
 * @param {number} now
 * @param {boolean} converts
 */
export function retime(before, times, after, now, converts) {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const replaced = converts ? times.slice(head, before.length - tail) : [];
  const count = after.length - head - tail;
  // A converted phrase is spread over the keystrokes that it replaces, so its later words get later times.
  const added = Array.from(
    { length: count },
    (_, index) => replaced[Math.floor((index * replaced.length) / count)] ?? now,
  );
  return [...times.slice(0, head), ...added, ...times.slice(before.length - tail)];
}
