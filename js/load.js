// Models are downloaded only when they are asked for.
import * as text from "../pkg/text.js";
import { failure } from "./errors.js";
import { keptOrDownloaded } from "./kept-file.js";
import { explainMissingFile, LARGE, largeBindings, largeModule } from "./large-model.js";
import { textModule } from "./modules.js";
import { isAddress, readSource } from "./source.js";

/** @import { Source } from "./source.js" */
/** @typedef {{ loaded: number, total: number | null }} Progress Bytes. `total` is null if the server does not say. */

const PACKAGED_MODELS = {
  anaphora: new URL("../models/anaphora.bin", import.meta.url),
  "anaphora-paper": new URL("../models/anaphora-paper.bin", import.meta.url),
  parser: new URL("../models/parser.bin", import.meta.url),
};
const NAMES = [...Object.keys(PACKAGED_MODELS), LARGE];

/** @typedef {(progress: Progress) => void} ProgressListener */
/** @typedef {{ address: string | undefined, listeners: Set<ProgressListener>, done: Promise<void> }} Loading */
/**
 * For each name, the model that is loaded and those on their way, in the order they were asked for.
 * @type {Map<string, Loading[]>}
 */
const loads = new Map();

/**
 * Loads a model. Calls for the same file share one download; after a failure, the next call tries again.
 * @param {keyof typeof PACKAGED_MODELS | typeof LARGE} name
 * @param {Source} [source] Instead of the packaged file. It replaces a model of that name that is already loaded.
 * @param {{ onProgress?: ProgressListener }} [options]
 * @returns {Promise<void>}
 */
export async function load(name, source, options) {
  if (!NAMES.includes(name)) {
    throw failure("invalid_argument", `name: there is no model "${String(name)}"; the models are ${NAMES.join(", ")}`);
  }
  const onProgress = options?.onProgress ?? (() => {});
  if (typeof onProgress !== "function") throw failure("invalid_argument", "options.onProgress: expected a function");

  const earlier = loads.get(name)?.at(-1);
  const isShared = earlier && (source == null || (isAddress(source) && String(source) === earlier.address));
  const { listeners, done } = isShared ? earlier : startLoading(name, source);
  listeners.add(onProgress);
  await done.finally(() => listeners.delete(onProgress));
}

/**
 * @param {Parameters<typeof load>[0]} name
 * @param {Source} [given]
 */
function startLoading(name, given) {
  // The large model's address is hidden from bundlers, which would look for a file that npm does not have.
  const source = given ?? (name === LARGE ? new URL(`${LARGE}.bin`, PACKAGED_MODELS.anaphora) : PACKAGED_MODELS[name]);
  const earlier = loads.get(name) ?? [];
  /** @type {Set<ProgressListener>} */
  const listeners = new Set();
  /** @type {(loaded: number, total?: number) => void} */
  const report = (loaded, total) => {
    // In tasks of their own, so that a listener that throws does not fail the download that others share.
    for (const listener of listeners) queueMicrotask(() => listener({ loaded, total: total ?? null }));
  };
  /** @type {(url: string, options?: RequestInit) => Promise<Uint8Array>} */
  const download = (url, options) => text.fetchBytes(url, options, report);
  /** @type {Awaited<ReturnType<typeof keptOrDownloaded>> | undefined} */
  let file;
  const downloadOnce = async (/** @type {string} */ url) => {
    file = await keptOrDownloaded(url, download);
    return file.bytes;
  };
  const attempt = async () => {
    await Promise.all([textModule.start(), name === LARGE && largeModule.start()]);
    const bytes = await readSource(source, name === LARGE ? downloadOnce : download);
    report(bytes.length, bytes.length);
    // Of two files for one name, the one that was asked for last stays.
    await Promise.allSettled(earlier.map(({ done }) => done));
    (name === LARGE ? largeBindings : text).loadModel(name, bytes);
    await file?.keep?.();
  };
  const done = name === LARGE && given == null ? attempt().catch(explainMissingFile) : attempt();
  const loading = { address: isAddress(source) ? String(source) : undefined, listeners, done };
  const forget = (/** @type {Loading[]} */ gone) =>
    loads.set(
      name,
      (loads.get(name) ?? []).filter((one) => !gone.includes(one)),
    );
  loads.set(name, [...earlier, loading]);
  done.then(
    () => forget(earlier),
    () => forget([loading]),
  );
  return loading;
}
