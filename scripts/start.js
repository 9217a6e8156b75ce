// npm start [-- --port N]   serves the demo
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { fail, ROOT } from "./lib/shell.js";
import { serveSite } from "./lib/site.js";

const USUAL_PORT = 8080;

const port = parseArgs({ options: { port: { type: "string" } } }).values.port ?? process.env.PORT;
if (!existsSync(join(ROOT, "pkg/scene.js"))) fail("pkg/ is missing; `npm run wasm` builds it");
const site = await serveSite({ port: Number(port ?? USUAL_PORT) }).catch((error) =>
  port === undefined ? serveSite({ port: 0 }) : fail(`cannot listen on port ${port}: ${error.message}`),
);
console.log(`The demo is at ${site.url}  (Ctrl+C stops it)`);
