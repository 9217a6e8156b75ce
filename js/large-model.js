// anaphora-large: a runtime of its own, and a file that is kept in the browser and left out of npm.
import { failure, messageOf } from "./errors.js";
import { lazyModule } from "./lazy-module.js";

export const LARGE = "anaphora-large";

/** @type {import("./lazy-module.js").Lazy<typeof import("../pkg/large.js")>} */
export const large = lazyModule(
  new URL("../pkg/large.js", import.meta.url),
  new URL("../pkg/large_bg.wasm", import.meta.url),
  `the model "${LARGE}" is not loaded; await load("${LARGE}") first`,
);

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
