// Times the package on the documents in a JSON file and prints the figures as JSON. A process of its own starts cold.
import { readFileSync } from "node:fs";

/** Seconds of processor time, which other work on the machine disturbs less than the clock. */
function now() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** @param {() => unknown} work */
function bestTime(work) {
  const times = Array.from({ length: 3 }, () => {
    const started = now();
    work();
    return now() - started;
  });
  return Math.min(...times);
}

const started = now();
const { default: init, load, parse, zeroAnaphora } = await import("../../js/index.js");
await Promise.all([init(), load("parser"), load("anaphora")]);
zeroAnaphora(parse("猫が鳴いた。"));
const firstAnswer = now() - started;
const firstMemory = process.resourceUsage().maxRSS * 1024;

/** @type {string[]} */
const documents = JSON.parse(readFileSync(process.argv[2], "utf8"));
/** @param {string[]} texts */
const analyse = (texts) => () => {
  for (const text of texts) zeroAnaphora(parse(text));
};
const seconds = bestTime(analyse(documents));
const memory = process.resourceUsage().maxRSS * 1024;
const parseSeconds = bestTime(() => {
  for (const text of documents) parse(text);
});
const part = documents.slice(0, Math.ceil(documents.length / 10)).join("");
const growth = bestTime(analyse([part.repeat(10)])) / (bestTime(analyse(Array(10).fill(part))) / 10);
console.log(JSON.stringify({ firstAnswer, firstMemory, seconds, parseSeconds, memory, growth }));
