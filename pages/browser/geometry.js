// Flat space and the Poincaré ball in any number of dimensions, as `e2v_core/geometry` has them.

/** @typedef {number[]} Vector */
/** @typedef {ReturnType<typeof geometryOf>} Geometry */

const RIM = 1 - 1e-5

/** @type {(x: Vector, y: Vector) => number} */
export const dot = (x, y) => x.reduce((sum, value, i) => sum + value * y[i], 0)
/** @type {(x: Vector) => number} */
export const norm = x => Math.sqrt(dot(x, x))
/** @type {(x: Vector, factor: number) => Vector} */
export const scaled = (x, factor) => x.map(value => value * factor)
/** a·x + b·y @type {(a: number, x: Vector, b: number, y: Vector) => Vector} */
export const combined = (a, x, b, y) => x.map((value, i) => a * value + b * y[i])
/** @type {(x: Vector, y: Vector) => Vector} */
export const plus = (x, y) => combined(1, x, 1, y)
/** @type {(x: Vector, y: Vector) => Vector} */
export const minus = (x, y) => combined(1, x, -1, y)
/** @type {(x: Vector) => Vector} */
export const unit = x => scaled(x, 1 / Math.max(norm(x), 1e-12))
/** @type {(x: Vector, y: Vector) => number} */
export const cosine = (x, y) => dot(unit(x), unit(y))

/** The space whose curvature is −c. With c = 0, each formula is that of flat space. @param {number} c */
export function geometryOf(c) {
  /** x ⊕ y @type {(x: Vector, y: Vector) => Vector} */
  function add(x, y) {
    const [xx, yy] = [c * dot(x, x), c * dot(y, y)]
    const shared = 1 + 2 * c * dot(x, y)
    const below = Math.max(shared + xx * yy, 1e-15)
    return combined((shared + yy) / below, x, (1 - xx) / below, y)
  }

  /** x ⊟ y, so that (x ⊕ y) ⊟ y = x. @type {(x: Vector, y: Vector) => Vector} */
  function undo(x, y) {
    const [xx, yy] = [c * dot(x, x), c * dot(y, y)]
    const below = 1 - xx * yy
    return combined((1 - yy) / below, x, (xx - 1) / below, y)
  }

  /** gyr[u, v] w, by Ungar's formula. @type {(u: Vector, v: Vector, w: Vector) => Vector} */
  function gyration(u, v, w) {
    const [uu, vv, uv] = [c * dot(u, u), c * dot(v, v), c * dot(u, v)]
    const [uw, vw] = [c * dot(u, w), c * dot(v, w)]
    const factor = 2 / (1 + 2 * uv + uu * vv)
    return combined(1, w, factor, combined(vw * (1 + 2 * uv) - uw * vv, u, -vw * uu - uw, v))
  }

  /** @type {(v: Vector) => Vector} */
  function expmap0(v) {
    const radius = Math.sqrt(c * dot(v, v) + 1e-12)
    return c ? scaled(v, Math.min(Math.tanh(radius), RIM) / radius) : v
  }

  /** @type {(x: Vector) => Vector} */
  function logmap0(x) {
    const radius = Math.min(Math.sqrt(c * dot(x, x) + 1e-12), 1 - 1e-7)
    return c ? scaled(x, Math.atanh(radius) / radius) : x
  }

  /** @type {(x: Vector, y: Vector) => number} */
  function distance(x, y) {
    const gap = norm(minus(x, y))
    const room = Math.max(1 - c * dot(x, x), 1e-12) * Math.max(1 - c * dot(y, y), 1e-12)
    return c ? (2 / Math.sqrt(c)) * Math.asinh(gap * Math.sqrt(c / room)) : gap
  }

  /** The step from `from` to `to`, taken again from `start`. @type {(to: Vector, from: Vector, start: Vector) => Vector} */
  function analogy(to, from, start) {
    const back = scaled(from, -1)
    return add(start, gyration(start, back, add(back, to)))
  }

  /** @type {(factor: number, x: Vector) => Vector} */
  const scale = (factor, x) => expmap0(scaled(logmap0(x), factor))

  return { curvature: c, add, undo, scale, analogy, expmap0, logmap0, distance }
}
