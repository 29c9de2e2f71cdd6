// A formula's arrows, and the gap from its result to its answer.
import { geometryOf, norm, plus, scaled } from "../geometry.js"
import { ANSWER, BLUE, GREY, NAME, RESULT, TIGHT, colourOf, dots, nameLabel, onCanvas } from "./marks.js"
import { sketch } from "./sketch.js"

/** @import { Data as Scene, Label, Path, Place, Range } from "../canvas/scene.js" */
/** @import { Vector } from "../geometry.js" */
/**
 * @typedef {object} Data Its points have all their dimensions.
 * @property {number} curvature
 * @property {string[]} texts One for each stop.
 * @property {Vector[]} stops An analogy's A, B and C, or else the origin and where each move ends.
 * @property {Vector} result
 * @property {string} best
 * @property {Vector} answer
 * @property {boolean | null} convincing Only an analogy has a verdict,
 * @property {number} usualGap and a ring at the gap that random questions leave.
 */

const CLOSED = 0.03 // of the picture's width. A shorter gap leaves no room for the result's own label
const DISK_ROOM = 2.8 // what is in view, over the furthest reach from the result

export default onCanvas(formulaScene)

/** @type {(data: Data) => Scene} */
function formulaScene({ curvature, texts, stops, result, best, answer, convincing, usualGap }) {
  const isAnalogy = convincing !== null
  const root = Math.sqrt(curvature)
  const sketched = sketch(geometryOf(curvature), [...stops, answer], result, isAnalogy ? 2 : 0)
  const places = sketched.map(place => scaled(place, root || 1))
  places.splice(-1, 0, [0, 0])
  const ring = curvature ? Math.tanh((root * usualGap) / 2) : usualGap
  const [resultRow, bestRow] = [stops.length, stops.length + 1]
  const colour = colourOf(convincing)

  const sides = isAnalogy ? [[1, 2], [0, resultRow]] : []
  const steps = isAnalogy ? [[1, 0], [2, resultRow]] : stops.slice(1).map((_, row) => [row, row + 1])
  /** @type {Path[]} */
  const paths = [
    ...sides.map(through => ({ through, colour: GREY, width: 1.2 })),
    ...steps.map(through => ({ through, colour: BLUE, width: 3, arrow: true })),
    { through: [resultRow, bestRow], colour, width: 3.5, dash: "0.1 7" },
  ]

  /** @type {Label[]} */
  const labels = [nameLabel(best, bestRow, "top center")]
  labels.push(...texts.map((text, row) => nameLabel(text, row, "bottom center")))
  const isOpen = norm(places[bestRow]) > CLOSED * extent(places, 0).span
  if (isOpen && isAnalogy) labels.push(nameLabel("result", resultRow, "middle right"))
  if (ring) labels.push({ text: "a random question's gap", at: [0.8 * ring, 0.6 * ring], small: true })

  const names = [...texts, "result", best]
  const inView = [...places, [-ring, -ring], [ring, ring]]
  return {
    ...dots(names, places, [...stops.map(() => NAME), RESULT, ANSWER], colour),
    space: curvature ? "disk" : "plane",
    ranges: curvature ? inDisk(places, inView) : inPlane(inView),
    rings: ring ? [ring] : [],
    view: names.join(" "),
    paths,
    labels,
  }
}

/** @type {(places: Place[], axis: number) => Range} */
function extent(places, axis) {
  const [low, high] = [Math.min, Math.max].map(end => end(...places.map(place => place[axis])))
  return { middle: (low + high) / 2, span: high - low }
}

/** The disk has most room at its centre, so the names are moved there. @type {(places: Place[], inView: Place[]) => Range[]} */
function inDisk(places, inView) {
  const span = Math.min(2, DISK_ROOM * Math.max(...inView.flat().map(Math.abs))) || 2
  return scaled(places.reduce(plus), 1 / places.length).map(middle => ({ middle, span }))
}

/** @type {(places: Place[]) => Range[]} */
function inPlane(places) {
  const ranges = [extent(places, 0), extent(places, 1)]
  const least = 1e-6 + 0.1 * Math.max(ranges[0].span, ranges[1].span)
  return ranges.map(({ middle, span }, axis) => ({ middle, span: Math.max(span, least) * (axis ? TIGHT : 1) }))
}
