import { DISTANCES } from "./operator/motions.js";

/** @import { Motion } from "../../../js/tangram.js" */

const ARROWS = "→↘↓↙←↖↑↗";

/** The nearest of eight directions. @param {import("../../../pkg/scene.js").Point} vector */
const arrowOf = ([x, y]) => ARROWS[(Math.round((Math.atan2(y, x) * 4) / Math.PI) + 8) % 8];

/**
 * What the texts need to put a motion into words.
 * @param {Motion} motion
 * @param {string} object
 * @param {(ids: string[]) => string} name
 * @returns {import("./texts/en.js").Terms}
 */
export function termsOf(motion, object, name) {
  const way = "direction" in motion ? motion.direction : "side" in motion ? motion.side : undefined;
  const distance = "distance" in motion ? Math.abs(motion.distance) : 0;
  const isCounted = motion.type === "slide" && motion.exact && distance !== DISTANCES.ALL;
  const size = Object.keys(DISTANCES).find((key) => DISTANCES[key] === distance);
  return {
    object,
    landmark: "landmark" in motion ? name(motion.landmark) : "",
    side: way ? arrowOf(way) : "",
    amount: (!isCounted && size) || `${Math.round(distance)}`,
  };
}
