// Times the cases in a JSON file, and prints the times and the process's peak memory after each.
import { readFileSync } from "node:fs";
import { timeCase } from "./javascript.js";

const times = [];
const memory = [];
for (const one of JSON.parse(readFileSync(process.argv[2], "utf8"))) {
  times.push(await timeCase(one));
  memory.push(process.resourceUsage().maxRSS * 1024);
}
console.log(JSON.stringify({ times, memory }));
