/** An answer is in doubt while another has at least this share of its probability. */
const RIVAL_SHARE = 0.4;

/**
 * The best answer and those that come close to it.
 * @template {import("../../pkg/scene.js").Candidate} Candidate
 * @param {{ ids: string[], probability: number, candidates: Candidate[] }} resolution
 */
export function contenders({ ids, probability, candidates }) {
  if (ids.length === 0) return [];
  return candidates.filter((other) => other.ids.length > 0 && other.probability >= RIVAL_SHARE * probability);
}
