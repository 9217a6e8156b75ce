// While many elements are read in one go the page cannot change, so what they share is worked out once.

/** @import { KeptTexts, Texts } from "./kept-texts.js" */

/** @type {Map<unknown, Map<Element, any>> | undefined} */
let memory;
/** @type {KeptTexts | undefined} */
let keptTexts;

/**
 * @template T
 * @param {() => T} read
 * @param {KeptTexts} [kept] From earlier readings.
 */
export function inOneReading(read, kept) {
  [memory, keptTexts] = [new Map(), kept];
  try {
    return read();
  } finally {
    [memory, keptTexts] = [undefined, undefined];
  }
}

/** @type {(element: Element, read: (element: Element) => Texts) => Texts} */
export const keptOrRead = (element, read) => (keptTexts ? keptTexts.of(element, read) : read(element));

/**
 * A function like `find` that is called once for an element in each reading.
 * @template T
 * @param {(element: Element) => T} find
 * @returns {(element: Element) => T}
 */
export const oncePerReading = (find) => (element) => {
  if (!memory) return find(element);
  let found = memory.get(find);
  if (!found) {
    found = new Map();
    memory.set(find, found);
  }
  if (!found.has(element)) found.set(element, find(element));
  return found.get(element);
};
