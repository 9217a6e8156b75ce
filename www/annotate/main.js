// The annotation page. With a study's secret in its address it works on that study; otherwise, on a file.

import init from "../../js/index.js";
import { ignoreRepeatedPresses } from "../shared/clicks.js";
import { byId, html } from "../shared/elements.js";
import { onEnter } from "../shared/enter.js";
import { preferredLanguage, rememberLanguage, translate } from "../shared/language.js";
import { keep, recall } from "../shared/storage.js";
import { exampleFile } from "./example.js";
import { Failure, wordsOf } from "./failure.js";
import { FileSource, MAX_FILE_BYTES } from "./file-source.js";
import { catalogueView } from "./list.js";
import { Speech } from "./speech/speech.js";
import { StudySource } from "./study-source.js";
import { texts } from "./texts.js";
import { Workspace } from "./workspace.js";

const ANNOTATOR_KEY = "annotator";
const PROPOSALS_KEY = "proposals";

const element = (/** @type {string} */ id) => byId(id, HTMLElement);
const fragment = () => new URLSearchParams(location.hash.slice(1));
const annotator = byId("annotator", HTMLInputElement);
const proposing = byId("proposing", HTMLInputElement);
const filePicker = byId("file", HTMLInputElement);

let language = preferredLanguage();
/** @type {StudySource | FileSource | undefined} */
let source = fragment().has("secret") ? new StudySource() : undefined;
/** @type {Workspace | undefined} */
let workspace;
/** @type {Speech | undefined} */
let speech;
/** Counts the requests to show something, so that a slow one gives way to a later one. */
let turn = 0;
/** The name under which the workspace was opened. */
let openedAs = "";
/** @type {unknown} */
let failure;

/** @param {unknown} error `undefined` takes the last one away. */
function fail(error) {
  failure = error;
  element("error").textContent = error === undefined ? "" : wordsOf(error, texts[language]);
}

/** Nothing is labelled while the field shows another name than the one that labels would be saved under. */
function lockUnlessNamed() {
  workspace?.setLocked(annotator.value.trim() !== openedAs);
}

function drawTexts() {
  translate(document, texts, language);
  const { keyList, soundKeys, lineKeys, chat, transcript } = texts[language];
  element("show-chat").textContent = speech ? transcript : chat;
  const keys = [...keyList, ...(speech ? soundKeys : []), ...(speech?.corrector ? lineKeys : [])].flatMap(
    ([key, meaning]) => [html("dt", {}, html("kbd", {}, key)), html("dd", {}, meaning)],
  );
  element("keys").replaceChildren(...keys);
}

/** Shows what the address names: a dialogue, the list of them, or the welcome. */
async function show() {
  const mine = ++turn;
  const name = annotator.value.trim();
  fail(undefined);
  // What the page reads next must include what it has yet to save.
  if (source instanceof StudySource) await workspace?.autosave.idle;
  const key = fragment().get("dialogue");
  const list = source instanceof FileSource || key === null ? await source?.list() : undefined;
  const only = source instanceof FileSource && list?.dialogues.length === 1 ? "0" : null;
  const wanted = only ?? (list?.dialogues.every((entry) => entry.key !== key) ? null : key);
  const opened = wanted === null ? undefined : await source?.open(wanted, name);
  if (mine !== turn) return;

  const isSameSound = speech?.id === opened?.sound?.id;
  const place = isSameSound ? workspace?.place : undefined;
  workspace?.close();
  if (!isSameSound) {
    speech?.close();
    speech = opened?.sound && new Speech(opened.sound);
  }
  const shown = {
    welcome: !source,
    catalogue: source && !opened,
    workspace: opened,
    back: opened && only === null,
    "open-another": source instanceof FileSource,
    download: source instanceof FileSource,
  };
  for (const [id, isShown] of Object.entries(shown)) element(id).hidden = !isShown;
  element("name").textContent = opened?.name ?? "";
  element("saving").textContent = "";
  element("catalogue").replaceChildren(...(list && !opened ? catalogueView(list, addressOf, texts[language]) : []));
  workspace = opened && new Workspace(opened, language, fail, speech && { speech, place, reopen: show });
  openedAs = name;
  lockUnlessNamed();
  drawTexts();
}

/** @param {string | null} dialogue */
function addressOf(dialogue) {
  const parameters = fragment();
  if (dialogue === null) parameters.delete("dialogue");
  else parameters.set("dialogue", dialogue);
  return `#${parameters}`;
}

/** @param {File[]} files A scene file, the sound that it names, or both. */
async function openFiles(files) {
  if (source instanceof StudySource) return;
  const isSound = (/** @type {File} */ file) => /\.wav$/i.test(file.name);
  const [file, sounds] = [files.find((file) => !isSound(file)), files.filter(isSound)];
  if (file) return openScenes(file, sounds);
  if (sounds.length === 0) return;
  if (!source) throw new Failure((said) => said.sceneFirst);
  source.addSounds(sounds);
  await show();
}

/**
 * @param {File} file
 * @param {File[]} sounds
 */
async function openScenes(file, sounds) {
  if (file.size > MAX_FILE_BYTES) throw new Failure((said) => said.tooLarge(file.name, MAX_FILE_BYTES / 1e6));
  // Read leniently, a file in Shift_JIS would be saved again without its Japanese.
  const text = await file
    .arrayBuffer()
    .then((bytes) => new TextDecoder("utf-8", { fatal: true }).decode(bytes))
    .catch((error) => {
      throw error instanceof TypeError ? new Failure((said) => said.notUtf8(file.name)) : error;
    });
  const [before, next] = [source, new FileSource(file, text)];
  next.addSounds(sounds);
  source = next;
  history.replaceState(null, "", addressOf(null));
  await show().catch((error) => {
    source = before;
    throw error;
  });
}

/**
 * @param {EventTarget} target
 * @param {string} type
 * @param {(event: Event) => unknown} act A failure is shown on the page.
 */
function on(target, type, act) {
  target.addEventListener(type, async (event) => {
    try {
      await act(event);
    } catch (error) {
      fail(error);
    }
  });
}

drawTexts();
ignoreRepeatedPresses("#undo, #redo, #step-back, #step-on");
element("annotator-field").hidden = !source;
// An annotator's link is good for one name only.
annotator.readOnly = fragment().has("annotator");
annotator.value = fragment().get("annotator") ?? recall(ANNOTATOR_KEY) ?? "";
proposing.checked = recall(PROPOSALS_KEY) ?? true;
const started = init();
started.then(show).catch(fail);

const linkOf = () => ["secret", "annotator"].map((name) => fragment().get(name)).join();
const link = linkOf();
// A link that is pasted over another changes only the fragment, which loads nothing.
on(window, "hashchange", () => (linkOf() === link ? started.then(show) : location.reload()));
on(window, "beforeunload", (event) => {
  if (workspace?.autosave.isBusy || (source instanceof FileSource && source.hasUnkept)) event.preventDefault();
});
on(element("back"), "click", () => location.assign(addressOf(null)));
on(element("language"), "click", () => {
  language = language === "ja" ? "en" : "ja";
  rememberLanguage(language);
  drawTexts();
  fail(failure);
  if (workspace) return workspace.setLanguage(language);
  return source && started.then(show);
});
on(proposing, "change", () => keep(PROPOSALS_KEY, proposing.checked));
onEnter(annotator, () => annotator.blur());
on(annotator, "input", lockUnlessNamed);
on(annotator, "change", () => {
  keep(ANNOTATOR_KEY, annotator.value);
  return fragment().has("dialogue") && started.then(show);
});

for (const id of ["open", "open-another"]) on(element(id), "click", () => filePicker.click());
on(element("example"), "click", () => openFiles([exampleFile(language)]));
on(element("download"), "click", () => source instanceof FileSource && source.download());
on(filePicker, "change", () => {
  const files = [...(filePicker.files ?? [])];
  // So that the same file can be chosen again after it has been mended.
  filePicker.value = "";
  return openFiles(files);
});
on(document, "dragover", (event) => event.preventDefault());
on(document, "drop", (event) => {
  event.preventDefault();
  const { dataTransfer } = /** @type {DragEvent} */ (event);
  const files = [...(dataTransfer?.files ?? [])];
  return started.then(() => openFiles(files));
});
