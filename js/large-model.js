// anaphora-large: its file is kept in the browser and left out of npm.
import { failure, messageOf } from "./errors.js";

export const LARGE = "anaphora-large";

/**
 * Tells users of npm what to do, when the file is not where a clone has it.
 * @param {Error & { code?: string }} error
 * @returns {never}
 */
export function explainMissingFile(error) {
  if (error.code !== "fetch_failed" && error.code !== "invalid_model") throw error;
  const step = `copy models/${LARGE}.bin from the repository, and call load("${LARGE}", itsAddress)`;
  throw failure(error.code, `${messageOf(error)}. The npm package leaves this model out: ${step}`, error);
}
