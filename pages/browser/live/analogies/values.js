// Where a formula leads, as `e2v_core/analogy/formula.py` works it out.
import { norm, plus, scaled } from "../../geometry.js"
import { InputError } from "../names.js"

/** @import { Vector } from "../../geometry.js" */
/** @import { Body, Formula, Term } from "./parser.js" */
/** @import { Space } from "./space.js" */
/** @typedef {(history: string[]) => Vector} Encoder */

/** @type {(body: Body) => string[]} */
export function namesOf(body) {
  if ("terms" in body) return [...new Set(body.terms.flatMap(term => namesOf(term.body)))]
  return "mean" in body ? body.mean : body.history
}

/** @param {Formula} formula */
export const textOf = ({ terms }) =>
  terms.map(({ minus, text }) => `${minus ? "−" : "+"} ${text}`).join(" ").replace(/^\+ /, "")

/** The terms with the brackets multiplied out. @type {(formula: Formula, minus?: boolean, weight?: number) => Term[]} */
export function leavesOf({ terms }, minus = false, weight = 1) {
  return terms.flatMap(term => {
    const signed = { ...term, minus: term.minus !== minus, weight: term.weight * weight }
    return "terms" in term.body ? leavesOf(term.body, signed.minus, signed.weight) : [signed]
  })
}

/** The same as A − B + C, if it is one. Only flat space may regroup the terms. @type {(formula: Formula, space: Space) => Formula | null} */
export function asAnalogy(formula, { geometry }) {
  let terms = geometry.curvature ? formula.terms : leavesOf(formula)
  if (terms.length !== 3 || !terms.every(({ body, weight }) => "mean" in body && weight === 1)) return null
  if (!geometry.curvature) {
    const [first, second, last] = [...terms].sort((a, b) => Number(a.minus) - Number(b.minus))
    terms = [first, last, second]
  }
  return terms.every(({ minus }, place) => minus === (place === 1)) ? { ...formula, terms } : null
}

/** Weighted but unsigned. Without `encode`, a history is its plain sum. @type {(term: Term, space: Space, encode?: Encoder) => Vector} */
export function valueOf({ body, weight }, space, encode) {
  const { add, expmap0, scale } = space.geometry
  const names = namesOf(body)
  let point = space.vector(names[0])
  if ("terms" in body) {
    const moves = movesOf(body, space, encode)
    point = moves[moves.length - 1].point
  } else if ("history" in body) {
    point = encode?.(names) ?? names.map(space.vector).reduce(add)
  } else if (names.length > 1) {
    point = expmap0(scaled(names.map(space.tangent).reduce(plus), 1 / names.length))
  }
  return weight === 1 ? point : scale(weight, point)
}

/**
 * From left to right. In the ball, `- B + C` is one move: the geometry's own analogy.
 * @type {(formula: Formula, space: Space, encode?: Encoder) => { text: string, point: Vector }[]}
 */
export function movesOf({ terms }, space, encode) {
  const { add, analogy, curvature, undo } = space.geometry
  const points = terms.map(term => valueOf(term, space, encode))
  let point = scaled(points[0], terms[0].minus ? -1 : 1)
  const moves = [{ text: textOf({ terms: [terms[0]] }), point }]
  for (let i = 1; i < terms.length; i++) {
    const { minus, text } = terms[i]
    if (curvature && minus && terms[i + 1]?.minus === false) {
      point = analogy(point, points[i], points[++i])
      moves.push({ text: `− ${text} + ${terms[i].text}`, point })
    } else {
      point = (minus ? undo : add)(point, points[i])
      moves.push({ text: `${minus ? "−" : "+"} ${text}`, point })
    }
  }
  if (!(norm(point) < 1e100)) throw new InputError("The weights are too large to compute with. Use smaller ones.")
  return moves
}
