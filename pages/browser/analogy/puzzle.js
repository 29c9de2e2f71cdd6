// A puzzle as a target, with the goal at its centre. Only the distance from there means anything.
import { grouped } from "../phrases.js"
import { ANSWER, GREEN, NAME, TIGHT, colourOf, dots, nameLabel, onCanvas } from "./marks.js"

/** @import { Data as Scene } from "../canvas/scene.js" */
/** @typedef {{ name: string, rank: number, is_convincing: boolean }} Stop As in `puzzles.py`. */
/** @typedef {{ route: Stop[], goal: string, furthest: number }} Data */

const FIRST_ANGLE = Math.PI + 0.4
const TURN = (62 * Math.PI) / 180 // round the goal, for each move
const RINGS = [10, 100, 1_000, 10_000, 100_000]
const RINGS_OF_FEW = [3, 10, 30, 100, 300]
const BULL = 0.45 // the radius of the goal's nearest neighbour, in powers of ten

/** @param {number} rank */
const radiusOf = rank => (rank ? BULL + Math.log10(rank) : 0)

export default onCanvas(puzzleScene)

/** @type {(data: Data) => Scene} */
function puzzleScene({ route, goal, furthest }) {
  const places = route.map(({ rank }, move) =>
    [Math.cos, Math.sin].map(part => radiusOf(rank) * part(FIRST_ANGLE - TURN * move)))
  const names = [...route.map(({ name }) => name), goal]
  const ranks = (furthest < RINGS[2] ? RINGS_OF_FEW : RINGS).filter(rank => rank <= furthest)
  const range = { middle: 0, span: 2 * TIGHT * radiusOf(furthest) }
  return {
    ...dots(names, [...places, [0, 0]], [...route.map(() => NAME), ANSWER], GREEN),
    space: "plane",
    ranges: [range, range],
    rings: ranks.map(radiusOf),
    view: `${names[0]} ${goal}`,
    paths: route.slice(1).map((stop, move) => (
      { through: [move, move + 1], colour: colourOf(stop.is_convincing), width: 3, arrow: true })),
    labels: [
      nameLabel(goal, route.length, "bottom center"),
      ...route.flatMap(({ name, rank }, row) => (rank ? nameLabel(name, row, "top center") : [])),
      ...ranks.map(rank => ({ text: `${grouped(rank)} nearest`, at: [0, -radiusOf(rank)], small: true })),
    ],
  }
}
