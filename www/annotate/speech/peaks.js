// How loud a speaker is at each moment.

export const PEAK_MS = 10;
/** That of a study's files, so that they need no resampling. */
const SAMPLE_RATE = 16_000;
/** Microphones differ, so each speaker is scaled to their loudest moment, but noise alone is not. */
const LEAST_FULL_SCALE = 0.1;
/** What is quieter than this share of a stretch's loudest moment is not speech. */
const SILENCE = 0.1;
const MARGIN_MS = 50;

/**
 * The greatest amplitude in each `PEAK_MS`, from 0 to 1. Only these are kept: the samples are 160 times as many.
 * @param {Blob} file
 */
export async function peaksOf(file) {
  const decoded = await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(await file.arrayBuffer());
  const samples = decoded.getChannelData(0);
  const width = (SAMPLE_RATE * PEAK_MS) / 1000;
  const peaks = new Float32Array(Math.ceil(samples.length / width));
  for (let index = 0; index < samples.length; index++) {
    const peak = Math.floor(index / width);
    peaks[peak] = Math.max(peaks[peak], Math.abs(samples[index]));
  }
  const fullScale = peaks.reduce((most, peak) => Math.max(most, peak), LEAST_FULL_SCALE);
  return peaks.map((peak) => peak / fullScale);
}

/**
 * Who is loudest in a stretch, and when, without the silence at its ends.
 * @param {Float32Array[]} peaks Of each speaker.
 * @param {number} start
 * @param {number} end
 */
export function speechIn(peaks, start, end) {
  const stretches = peaks.map((all) => all.subarray(start / PEAK_MS, end / PEAK_MS));
  const totals = stretches.map((stretch) => stretch.reduce((sum, peak) => sum + peak, 0));
  const speaker = totals.indexOf(Math.max(...totals));
  if (!totals[speaker]) return { speaker: 0, start, end };
  const least = SILENCE * stretches[speaker].reduce((most, peak) => Math.max(most, peak));
  const first = stretches[speaker].findIndex((peak) => peak >= least);
  const last = stretches[speaker].findLastIndex((peak) => peak >= least);
  return {
    speaker,
    start: Math.max(start, start + first * PEAK_MS - MARGIN_MS),
    end: Math.min(end, start + (last + 1) * PEAK_MS + MARGIN_MS),
  };
}
