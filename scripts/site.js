// npm run site FOLDER   copies what a static host needs for the demo into a new folder
import { existsSync, readdirSync } from "node:fs";
import { fail } from "./lib/shell.js";
import { copySite } from "./lib/site.js";

const [folder, ...surplus] = process.argv.slice(2);
if (!folder || surplus.length > 0) fail("name one folder for the site, as in `npm run site target/site`");
if (existsSync(folder) && readdirSync(folder).length > 0)
  fail(`${folder} is not empty, and all of it would be published`);
await copySite(folder);
console.log(`Copied the site into ${folder}.`);
