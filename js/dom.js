// `kosoado/dom`: makes a page's elements the objects of a dialogue. Call the package's `init()` first.
export { attributesOf } from "./dom/attributes.js";
export { PageDialogue } from "./dom/page-dialogue.js";
export { sceneOf } from "./dom/scene.js";

/** @typedef {import("./dom/attributes.js").Attributes} Attributes */
/** @typedef {import("./dom/page-dialogue.js").CallOptions} CallOptions */
/** @typedef {import("./dom/page-dialogue.js").PageResolution} PageResolution */
