// While many elements are read in one go the page cannot change, so what they share is worked out once.

/** @type {Map<unknown, Map<Element, any>> | undefined} */
let memory;

/**
 * @template T
 * @param {() => T} read
 */
export function inOneReading(read) {
  memory = new Map();
  try {
    return read();
  } finally {
    memory = undefined;
  }
}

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
