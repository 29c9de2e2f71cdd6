// What the canvas draws. It is plain data, and all its text is set as text.

/** @typedef {number[]} Place [x, y], in the scene or in pixels. */
/** @typedef {number | Place} Stop The row of a point, or any place. */
/** @typedef {{ bytes: string, low: number, step: number }} Packed Uint16 steps, in base 64. */
/** @typedef {Record<"x" | "y" | "radius" | "style", number[] | Packed>} Columns */
/** @typedef {{ colours: string[], tip?: string, faint?: boolean, hollow?: boolean,
 *   strong?: boolean }} Style */
/** @typedef {{ through: Stop[], width: number, colour?: string, arrow?: boolean, dash?: string,
 *   bowed?: boolean, beads?: Place[] }} Path One with beads is straight, as lines are, and lies
 *   over all else. A bowed one is a single step that bends left, so the two ways between points part. */
/** @typedef {{ text: string, colour?: string, styles?: number[] }} Entry It can hide its styles. */
/** @typedef {{ x: ArrayLike<number>, y: ArrayLike<number> }} Line */
/** @typedef {{ middle: number, span: number }} Range */
/** @typedef {{ corners: Place[], colour: string | null, text: string, tip: string }} Area */
/** @typedef {{ text: string, at: Stop, bold?: boolean, side?: string, radius?: number,
 *   small?: boolean, colour?: string, id?: string }} Label See labels.js. */
/**
 * @typedef {object} Data
 * @property {"plane" | "disk"} space
 * @property {Columns} points
 * @property {Style[]} styles Several colours make a pie.
 * @property {string[] | { prefix: string, lines: string }} [tips] One for each point.
 * @property {number[]} [parents] In a tree, each point's parent, or -1.
 * @property {Path[]} [paths] Geodesics. Those with no colour light up with their points.
 * @property {Line[]} [lines] One behind each point, in its style.
 * @property {number[]} [reach] The corner up to which each line is drawn.
 * @property {Area[]} [areas]
 * @property {Label[]} [labels]
 * @property {Entry[]} [legend]
 * @property {string} [caption] A line at the foot.
 * @property {number} [grid] The distance between its rings, or the side of its squares.
 * @property {number[]} [rings] The radii of circles round the origin.
 * @property {Range[]} [ranges] What is in view along x and y. Without them, all the points are.
 * @property {boolean} [stretched] Whether each axis of the plane has its own scale.
 * @property {number[]} [picked]
 * @property {boolean} [pairs] Whether one pick waits for a second.
 * @property {boolean} [lights] Whether a hovered point lights up, as it always does in a tree.
 * @property {number | null} [sought] A point that glides to the centre when this changes. In the
 *   plane, it does so only from out of view.
 * @property {Place[]} [outline] Of a lasso.
 * @property {string} [view] Pan and zoom last until this changes.
 */
/** @typedef {ReturnType<typeof unpack>} Scene */

const WHOLE_DISK = { middle: 0, span: 2 }

/** @type {(column: number[] | Packed) => Float64Array} */
export function numbers(column) {
  if (Array.isArray(column)) return Float64Array.from(column)
  const { bytes, low, step } = column
  const letters = atob(bytes)
  const found = new Float64Array(letters.length / 2)
  for (let row = 0; row < found.length; row++) {
    found[row] = low + step * (letters.charCodeAt(2 * row) + 256 * letters.charCodeAt(2 * row + 1))
  }
  return found
}

/** @type {(a: any, b: any) => boolean} */
const isSame = (a, b) => a.bytes && a.bytes === b.bytes && a.low === b.low && a.step === b.step

/** @param {Float64Array} values */
function rangeOf(values) {
  let [low, high] = [Infinity, -Infinity]
  for (let row = 0; row < values.length; row++) {
    if (values[row] < low) low = values[row]
    if (values[row] > high) high = values[row]
  }
  return { middle: (low + high) / 2, span: Math.max(high - low, 0.01) }
}

/**
 * @param {Data} data
 * @param {{ points: Columns } & Record<keyof Columns, Float64Array>} [before] Spares decoding again.
 */
export function unpack(data, before) {
  const { points, tips = [], paths = [], picked = [], labels = [], legend = [] } = data
  const [x, y, radius, style] = /** @type {const} */ (["x", "y", "radius", "style"]).map(name =>
    before && isSame(before.points[name], points[name]) ? before[name] : numbers(points[name]))
  /** @type {string[] | undefined} */
  let lines
  return {
    ...data,
    x, y, radius, style, paths, picked, labels, legend,
    /** @type {Set<number>} The styles that the legend has turned off. */
    hidden: new Set(),
    ranges: data.ranges ?? [x, y].map(data.space === "disk" ? () => WHOLE_DISK : rangeOf),
    /** @type {(stop: Stop) => Place} */
    placeOf: stop => (typeof stop === "number" ? [x[stop], y[stop]] : stop),
    /** @param {number} row */
    tipOf(row) {
      if (Array.isArray(tips)) return tips[row]
      lines ??= tips.lines.split("\n")
      return `${tips.prefix}${lines[row]}\n${data.styles[style[row]].tip}`
    },
  }
}
