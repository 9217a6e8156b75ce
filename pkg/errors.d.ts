/**
 * An error like those that the wasm throws: with a stable `code`.
 * @param {string} code
 * @param {string} message
 * @param {unknown} [cause]
 */
export declare function failure(code: string, message: string, cause?: unknown): Error & {
    code: string;
};
/** @param {unknown} error */
export declare const messageOf: (error: unknown) => string;
