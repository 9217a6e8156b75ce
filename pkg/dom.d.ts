export { attributesOf } from "./dom/attributes.js";
export { PageDialogue } from "./dom/page.js";
export { sceneOf } from "./dom/scene.js";
export type Attributes = import("./dom/attributes.js").Attributes;
export type CallOptions = import("./dom/page.js").CallOptions;
export type PageResolution = import("./dom/page.js").PageResolution;
export type PageClause = import("./dom/page.js").PageClause;
/** @typedef {import("./dom/attributes.js").Attributes} Attributes */
/** @typedef {import("./dom/page.js").CallOptions} CallOptions */
/** @typedef {import("./dom/page.js").PageResolution} PageResolution */
/** @typedef {import("./dom/page.js").PageClause} PageClause */
