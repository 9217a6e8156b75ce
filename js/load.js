// Models are downloaded only when they are asked for.
import { download } from "./download.js";
import { failure } from "./errors.js";
import { keptOrDownloaded } from "./kept-file.js";
import { MODELS } from "./models.js";
import { addressOf, readSource } from "./source.js";

/** @import { Model, ModelName } from "./models.js" */
/** @import { Source } from "./source.js" */
/** @typedef {(progress: import("./download.js").Progress) => void} ProgressListener */
/** @typedef {{ name: string, address?: string, listeners: Set<ProgressListener>, done: Promise<void> }} Loading */

/**
 * The models that are loaded or on their way, in the order they were asked for.
 * @type {Set<Loading>}
 */
const loadings = new Set();

/** @type {Set<string>} */
export const loaded = new Set();

/** Unasked, so its failure is left for a later `load` of that name to report. */
export const bring = (/** @type {ModelName} */ name) => load(name).catch(() => {});

/** @param {string} name */
const loadingsOf = (name) => [...loadings].filter((loading) => loading.name === name);

/**
 * Loads a model. Calls for the same file share one download; after a failure, the next call tries again.
 * @param {ModelName} name
 * @param {Source} [source] Instead of the packaged file. It replaces a model of that name that is already loaded.
 * @param {{ onProgress?: ProgressListener }} [options]
 * @returns {Promise<void>}
 */
export async function load(name, source, options) {
  const model = MODELS.get(name);
  if (!model) {
    const names = [...MODELS.keys()].join(", ");
    throw failure("invalid_argument", `name: there is no model "${String(name)}"; the models are ${names}`);
  }
  const onProgress = options?.onProgress ?? (() => {});
  if (typeof onProgress !== "function") throw failure("invalid_argument", "options.onProgress: expected a function");

  const wanted = source ?? model.address;
  const latest = loadingsOf(name).at(-1);
  if (latest?.address && latest.address === addressOf(wanted)) return follow(latest, onProgress);
  // A call without a source is content with another call's file, but does not fail with it.
  if (latest && source == null) return follow(latest, onProgress).catch(() => load(name, source, options));
  return follow(startLoading(name, model, wanted), onProgress);
}

/**
 * @param {Loading} loading
 * @param {ProgressListener} listener
 */
function follow({ listeners, done }, listener) {
  listeners.add(listener);
  return done.finally(() => listeners.delete(listener));
}

/**
 * @param {string} name
 * @param {Model} model
 * @param {Source} source
 */
function startLoading(name, model, source) {
  const earlier = loadingsOf(name);
  /** @type {Loading["listeners"]} */
  const listeners = new Set();
  /** @type {ProgressListener} */
  const report = (progress) => {
    // In tasks of their own, so that a listener that throws does not fail the download that others share.
    for (const listener of listeners) queueMicrotask(() => listener({ ...progress }));
  };
  /** @type {(url: string, options?: RequestInit) => Promise<Uint8Array>} */
  const get = (url, options) => download(url, options, report);

  async function attempt() {
    await Promise.all([...model.modules.map((module) => module.start()), model.brings && bring(model.brings)]);
    const file = await readSource(source, async (url) =>
      model.isKept ? keptOrDownloaded(url, get) : { bytes: await get(url) },
    );
    report({ loaded: file.bytes.length, total: file.bytes.length });
    // Of two files for one name, the one that was asked for last stays.
    await Promise.allSettled(earlier.map(({ done }) => done));
    await model.install(name, file.bytes);
    loaded.add(name);
    for (const replaced of earlier) loadings.delete(replaced);
    await file.keep?.();
  }

  const address = addressOf(source);
  const done = attempt().catch((error) => {
    loadings.delete(loading);
    if (address === model.address) model.explainFailure?.(error);
    throw error;
  });
  /** @type {Loading} */
  const loading = { name, address, listeners, done };
  loadings.add(loading);
  return loading;
}
