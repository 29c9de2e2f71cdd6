// Where each event is a linear decoder's first guess. In tangent space, every region is convex.

/** @typedef {number[]} Point */
/** @typedef {number[]} Plane [u, v, b], for the logit u x + v y + b. */

/**
 * The part of a convex polygon where a plane is not below zero (Sutherland and Hodgman).
 * @param {Point[]} polygon
 * @param {Plane} plane
 * @returns {Point[]}
 */
export function clipped(polygon, [u, v, b]) {
  const heights = polygon.map(([x, y]) => u * x + v * y + b)
  if (heights.every(height => height >= 0)) return polygon
  return polygon.flatMap((point, i) => {
    const j = (i + 1) % polygon.length
    const kept = heights[i] >= 0 ? [point] : []
    if (heights[i] >= 0 === heights[j] >= 0) return kept
    const share = heights[i] / (heights[i] - heights[j])
    return [...kept, point.map((value, axis) => value + share * (polygon[j][axis] - value))]
  })
}

/**
 * A polygon for each plane, within `outline`. It is empty for one that is nowhere the highest.
 * @param {Plane[]} planes
 * @param {Point[]} outline
 * @returns {Point[][]}
 */
export function regions(planes, outline) {
  return planes.map((plane, i) => {
    let polygon = outline
    for (const [j, rival] of planes.entries()) {
      if (!polygon.length) break
      if (j === i) continue
      const lead = plane.map((value, k) => value - rival[k])
      // Of equal planes, the first has the region.
      polygon = j < i && lead.every(value => value === 0) ? [] : clipped(polygon, lead)
    }
    return polygon
  })
}

/**
 * A polygon's area, its perimeter and its centre of mass.
 * @param {Point[]} polygon
 * @returns {{ area: number, perimeter: number, centre: Point }}
 */
export function mass(polygon) {
  let twice = 0
  let perimeter = 0
  let x = 0
  let y = 0
  polygon.forEach((a, i) => {
    const b = polygon[(i + 1) % polygon.length]
    const cross = a[0] * b[1] - a[1] * b[0]
    twice += cross
    perimeter += Math.hypot(b[0] - a[0], b[1] - a[1])
    x += (a[0] + b[0]) * cross
    y += (a[1] + b[1]) * cross
  })
  return { area: Math.abs(twice) / 2, perimeter, centre: [x / (3 * twice), y / (3 * twice)] }
}
