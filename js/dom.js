// `kosoado/dom`: makes a page's elements the objects of a dialogue. Call the package's `init()` first.
export { attributesOf } from "./dom/attributes.js";
export { PageDialogue } from "./dom/page.js";
export { sceneOf } from "./dom/scene.js";

/** @typedef {import("./dom/attributes.js").Attributes} Attributes */
/** @typedef {import("./dom/page.js").CallOptions} CallOptions */
/** @typedef {import("./dom/page.js").PageResolution} PageResolution */
/** @typedef {import("./dom/page.js").PageClause} PageClause */
