export declare const LARGE = "anaphora-large";
/**
 * Tells users of npm what to do, when the file is not where a clone has it.
 * @param {Error & { code?: string }} error
 * @returns {never}
 */
export declare function explainMissingFile(error: Error & {
    code?: string;
}): never;
