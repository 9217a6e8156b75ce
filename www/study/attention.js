// Calling back a participant who is in another tab.

const TONE_SECONDS = 0.8;

/** @type {AudioContext | undefined} */
let audio;

/** Safari plays only through a context that was started during a click or a key press, so each of them starts ours. */
export function prepareSound() {
  const start = () => {
    if (!navigator.userActivation.isActive) return;
    audio ??= new AudioContext();
    // Leaving the page rejects a start that is still pending.
    if (audio.state !== "running") audio.resume().catch(() => {});
  };
  for (const type of ["click", "keydown"]) addEventListener(type, start, { capture: true });
}

/** False until the first click or key press since the page was loaded. */
export const canPlaySound = () => audio !== undefined;

export function playSound() {
  if (!audio) return;
  const end = audio.currentTime + TONE_SECONDS;
  const [tone, volume] = [new OscillatorNode(audio, { frequency: 660 }), new GainNode(audio)];
  volume.gain.setValueAtTime(0.2, audio.currentTime).exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(end);
}

/**
 * A sound, and a mark in the title until `signal` aborts.
 * @param {string} words
 * @param {AbortSignal} signal
 */
export function callAttention(words, signal) {
  const { title } = document;
  document.title = `● ${words}`;
  signal.addEventListener("abort", () => Object.assign(document, { title }));
  playSound();
}
