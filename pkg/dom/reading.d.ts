/**
 * @template T
 * @param {() => T} read
 */
export declare function inOneReading<T>(read: () => T): T;
/**
 * A function like `find` that is called once for an element in each reading.
 * @template T
 * @param {(element: Element) => T} find
 * @returns {(element: Element) => T}
 */
export declare const oncePerReading: <T>(find: (element: Element) => T) => (element: Element) => T;
