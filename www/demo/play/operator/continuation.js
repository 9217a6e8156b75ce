import { amended, hasWay, isTurn } from "../language/clauses.js";
import { opposite, spinOf } from "./motions.js";

/** @import { Clause } from "../language/clauses.js" */

/**
 * Completes 「もう少し」, "again", "the other way" or 「青も」 from the clause that was carried out before.
 * @param {Clause} clause
 * @param {Clause | undefined} previous
 * @returns {Clause}
 */
export function continued(clause, previous) {
  const { more, also, against, size, number, verb, side } = clause;
  if (against === "TOO_MUCH") {
    const less = { ...clause, against: "BACK", size: size ?? "LITTLE" };
    return side ? { ...less, side: opposite(side) } : continued(less, previous);
  }
  if (!previous || hasWay(clause) || !(more || also || against || ((size || number) && !verb))) return clause;
  const wasTurn = isTurn(previous);
  const isOtherAction = isTurn(clause) ? !wasTurn : verb && verb !== previous.verb && (wasTurn || verb !== "MOVE");
  if (isOtherAction) return clause;
  const { object, against: _, ...action } = previous;
  // After a piece was put somewhere, more of it is a slide to that side.
  const isPlacing =
    !wasTurn && (action.landmark || action.place || action.goal) && !/TOWARD|AWAY/.test(`${action.relation}`);
  const basis = isPlacing && !also && against !== "REVERSE" ? { side: action.side } : action;
  const same = amended(basis, { ...clause, verb: "verb" in basis ? basis.verb : undefined });
  // "Once more" repeats the amount too.
  if (number === 1 && clause.unit === "TIMES") Object.assign(same, { number: action.number, unit: action.unit });
  if (!against) return same;
  const backwards = { TOWARD: "AWAY", AWAY: "TOWARD" }[same.relation ?? ""];
  if (wasTurn) return { ...same, side: undefined, spin: spinOf(action) > 0 ? "ANTICLOCKWISE" : "CLOCKWISE" };
  return { ...same, end: undefined, side: same.side && opposite(same.side), relation: backwards ?? same.relation };
}
