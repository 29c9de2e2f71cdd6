// The live page of the Map or the disk. `pages/figures/live/maps.py` gathers its data.
import { geometryOf } from "../geometry.js"
import mountMap from "../map.js"
import { matrix, rowOf } from "./arrays.js"
import { search } from "./names.js"
import { button, figure, main, note, pageData, part, ranking, status } from "./page.js"

/**
 * @typedef {object} Data
 * @property {import("../canvas/scene.js").Data} scene
 * @property {import("./page.js").About} about
 * @property {string[]} names
 * @property {[string, number][][]} nearest For each point, names and their scores in the model's own space.
 * @property {number[][]} near The rows of those that are joined to it.
 * @property {string} measure
 * @property {boolean} byCosine
 * @property {{ curvature: number, vectors: import("./arrays.js").Packed }} [space] In the disk, for distances.
 */

/** @type {Data} */
const { scene, about, names, nearest, near, measure, byCosine, space } = pageData()
const vectors = space && matrix(space.vectors)
/** @type {number[]} */
let picked = []
/** @type {number | null} */
let sought = null

const columns = part(main, "live-columns")
const draw = figure(columns, "map", mountMap, { pick: show, clear: () => show([]) })
const side = part(columns, "live-stack")
search(side, "Find a point", names, "point", row => {
  const endsPair = scene.pairs && picked.length === 1 && picked[0] !== row
  sought = scene.space === "disk" ? row : null
  show(endsPair ? [picked[0], row] : [row])
})
const said = status(side)
const clear = button(part(side, ""), "Clear the picks", () => show([]))

/** @param {number[]} rows */
function show(rows) {
  picked = rows
  const last = rows[rows.length - 1]
  if (last !== sought) sought = null
  draw({ ...scene, picked, sought, near: near[last] ?? [] }, about)
  clear.hidden = !rows.length
  said.replaceChildren()
  note(said, inWords())
  if (!rows.length) return
  const listed = nearest[last].map(([name, score]) => ({ name, score }))
  ranking(said, listed, [`Nearest to ${names[last]}`, measure], byCosine)
}

function inWords() {
  if (!picked.length) return "Click a point, or search for one, to list its true nearest neighbours."
  if (!space || !vectors) return ""
  if (picked.length === 1) return "Pick a second point, to measure the distance between them."
  const distance = geometryOf(space.curvature).distance(rowOf(vectors, picked[0]), rowOf(vectors, picked[1]))
  return `${names[picked[0]]} to ${names[picked[1]]}: ${distance.toFixed(3)} apart in the model.`
}

show(scene.picked ?? [])
