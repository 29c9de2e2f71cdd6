// A formula in a plane that shows how far its result lies from its answer. The result is at the
// origin, and the projection is linear (in the ball, on tangent vectors there), so a sum stays a sum.
import { combined, dot, minus, norm, scaled, unit } from "../geometry.js"

/** @import { Geometry, Vector } from "../geometry.js" */

const THINNEST_HINGE = 0.2 // with less, the parallelogram lies nearly in the plane as it is
const NO_LENGTH = 1e-9

/**
 * The places of `points`, which end with the answer. The step from `start` runs from left to right.
 * @type {(geometry: Geometry, points: Vector[], result: Vector, start: number) => Vector[]}
 */
export function sketch({ add, expmap0, logmap0 }, points, result, start) {
  const tangents = points.map(point => logmap0(add(scaled(result, -1), point)))
  const axes = axesOf(tangents[1], tangents[start], tangents[tangents.length - 1])
  return tangents.map(tangent => expmap0(axes.map(axis => dot(axis, tangent))))
}

/**
 * Of the plane through C, the result and the answer.
 *
 * Dropped straight onto that plane, the parallelogram would be a sliver. It is opened out like a
 * hinge instead, about the step, until it lies flat and has its true shape. The hinge opens away
 * from the answer, so that no chance of the angle puts the answer on a corner.
 * @type {(b: Vector, c: Vector, answer: Vector) => Vector[]}
 */
function axesOf(b, c, answer) {
  const side = minus(b, c)
  const [along, up = scaled(along, 0), out] = orthonormal([scaled(c, -1), answer, side])
  if (!out) return [along, up]
  const [raised, lifted] = [dot(side, up), dot(side, out)]
  const height = Math.hypot(raised, lifted)
  if (lifted <= THINNEST_HINGE * height) return [along, up]
  return [along, combined(1, up, -(height + raised) / lifted, out)]
}

/**
 * By Gram and Schmidt, as far as the dimensions allow. An axis stands in for what has no length.
 * @type {(directions: Vector[]) => Vector[]}
 */
function orthonormal(directions) {
  /** @type {Vector[]} */
  const frame = []
  /** @type {(vector: Vector) => Vector} */
  const remainder = vector => frame.reduce((left, axis) => combined(1, left, -dot(left, axis), axis), vector)
  const standIns = directions.map((direction, one) => direction.map((_, i) => Number(i === one)))
  for (const direction of directions) {
    const left = [direction, ...standIns].map(remainder).find(vector => norm(vector) > NO_LENGTH)
    if (left) frame.push(unit(left))
  }
  return frame
}
