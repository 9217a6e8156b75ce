// What webpack puts in place of these names in js/source.js. With another bundler, or none, they do not exist.
declare const __webpack_base_uri__: string | URL | undefined;
declare const __webpack_public_path__: string;
