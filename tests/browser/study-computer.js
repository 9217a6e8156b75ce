// A participant's computer: a browser with speakers and a microphone of its own. PulseAudio stands in for the sound card,
// so the sound takes the same way through the browser as a person's does.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { launch } from "../../scripts/lib/launch.js";
import { locate } from "../../scripts/lib/shell.js";
import { hurryBrowser, hurryTests, hurryThread } from "./study-priority.js";

/** Of all samples that the tests handle, as of an export. */
export const RATE = 16_000;
const RAW = ["--raw", `--rate=${RATE}`, "--channels=1", "--format=s16le"];
/** Of 65536, on PulseAudio's cubic scale: about -60 dB. */
const HISS_VOLUME = 6500;

/** Why no computer can be started here, or `false`. */
export const lack =
  !["pulseaudio", "pacat", "espeak-ng"].every((program) => locate(program)) &&
  "the tests of speech need the Debian packages pulseaudio, pulseaudio-utils and espeak-ng";

export const samplesOf = (bytes) => new Int16Array(Uint8Array.from(bytes).buffer, 0, bytes.length >> 1);

/**
 * @param found One of `findBrowsers()`.
 * @param cardRate The sound card's samples a second.
 */
export async function startComputer(found, cardRate) {
  assert(!lack, lack);
  hurryTests();
  const home = mkdtempSync(join(tmpdir(), "kosoado-sound-"));
  const socket = join(home, "socket");
  const settings = join(home, "daemon.conf");
  writeFileSync(settings, `default-sample-rate = ${cardRate}\nalternate-sample-rate = ${cardRate}\n`);
  const own = { HOME: home, XDG_RUNTIME_DIR: home, PULSE_CONFIG: settings, PULSE_SERVER: `unix:${socket}` };
  const env = { ...process.env, ...own };
  function start(program, options) {
    const child = spawn(program, options, { env, stdio: ["pipe", "pipe", "ignore"] });
    hurryThread(child.pid);
    return child;
  }
  const run = async (program, ...options) => (await promisify(execFile)(program, options, { env })).stdout.trim();
  const modules = [
    `module-null-sink sink_name=speakers norewinds=1`,
    `module-null-sink sink_name=room channels=1 norewinds=1`,
    "module-remap-source master=room.monitor source_name=microphone",
    `module-native-protocol-unix auth-anonymous=1 socket=${socket}`,
  ];
  const server = start("pulseaudio", ["-n", "--exit-idle-time=-1", ...modules.map((module) => `--load=${module}`)]);
  while (!existsSync(socket)) {
    assert.equal(server.exitCode, null, "pulseaudio did not start");
    await sleep(20);
  }
  await run("pactl", "set-default-sink", "speakers");
  // It has reset its priority while it started.
  hurryThread(server.pid);
  // Always open, so that a click does not wait for a program to start.
  const clicker = start("pacat", ["--device=room", ...RAW, "--latency-msec=5"]);
  async function stopSound() {
    clicker.kill();
    if (server.kill()) await once(server, "exit");
    rmSync(home, { recursive: true });
  }
  const browser = await launch(found, { soundServer: env.PULSE_SERVER }).catch(async (error) => {
    await stopSound();
    throw error;
  });
  hurryBrowser(browser);

  /** Runs until the test ends, or until it is killed. */
  function during(t, program, options) {
    const child = start(program, options);
    t.after(() => child.kill());
    return child;
  }

  /** Resolves with a function that ends the tap, and gives the `samples` and the time `startedAt` of the first. */
  async function tap(device) {
    const ear = start("parec", [`--device=${device}`, ...RAW, "--latency-msec=10"]);
    const chunks = [];
    let [bytes, startedAt] = [0, Infinity];
    ear.stdout.on("data", (chunk) => {
      chunks.push(chunk);
      bytes += chunk.length;
      // A chunk can be late but never early.
      startedAt = Math.min(startedAt, Date.now() - (bytes / 2 / RATE) * 1000);
    });
    await once(ear.stdout, "data");
    return () => {
      ear.kill();
      return { samples: samplesOf(Buffer.concat(chunks)), startedAt };
    };
  }

  return {
    name: found.name,
    browser,
    /** Resolves when the words have been said into the microphone. */
    async say(kana) {
      const speech = join(home, "speech.wav");
      await run("espeak-ng", "-v", "ja", "-w", speech, kana);
      const [status] = await once(start("paplay", ["--device=room", "--latency-msec=100", speech]), "exit");
      assert.equal(status, 0, "paplay failed");
    },
    /** Puts samples into the microphone at once. */
    sound: (samples) => clicker.stdin.write(new Uint8Array(samples.buffer)),
    /** Without it, the microphone gives digital silence between words, as one with a noise gate does. */
    hiss: (t) => during(t, "pacat", ["--device=room", ...RAW, `--volume=${HISS_VOLUME}`, "/dev/urandom"]),
    /** Sends the speakers' sound into the microphone, too late for an echo canceller. */
    echo(t) {
      const loudspeaker = during(t, "parec", ["--device=speakers.monitor", ...RAW, "--latency-msec=50"]);
      const room = during(t, "pacat", ["--device=room", ...RAW, "--latency-msec=50"]);
      room.stdin.on("error", () => {}).write(Buffer.alloc(2 * RATE * 0.8));
      loudspeaker.stdout.pipe(room.stdin);
      return () => [loudspeaker, room].map((child) => child.kill());
    },
    /** The switch on a headset. */
    async switchMicrophone(t, isOn) {
      t.after(() => run("pactl", "set-source-mute", "microphone", "0"));
      await run("pactl", "set-source-mute", "microphone", isOn ? "0" : "1");
    },
    /** What the speakers play while `action` runs. */
    async hear(action) {
      const endTap = await tap("speakers.monitor");
      await action();
      return endTap().samples;
    },
    /** Freezes the browser, as a busy computer does. */
    async stall(ms) {
      const group = -browser.process().pid;
      process.kill(group, "SIGSTOP");
      await sleep(ms);
      process.kill(group, "SIGCONT");
      await sleep(1500);
    },
    tapMicrophone: () => tap("microphone"),
    close: () => browser.close().finally(stopSound),
  };
}
