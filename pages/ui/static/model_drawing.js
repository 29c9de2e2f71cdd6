// A model of two dimensions, drawn as it is: the decoder's regions, and the histories as paths.
import { svgElement } from "./figure.js"
import { between, norm, scaled } from "./hyperbolic.js"
import { labelElement, placeLabels } from "./labels.js"
import { mass, regions } from "./regions.js"

/** @typedef {import("./regions.js").Point} Point */
/**
 * @typedef {object} Scene What stays the same through a run, from `pages/figures/planar.py`.
 * @property {number} curvature
 * @property {boolean} spelledOut Whether a history's name tells all its events, and not just the last.
 * @property {{ name: string, colour: string | null }[]} events
 * @property {{ name: string, hover: string, parent: number, share: number, colour: string | null }[]} histories
 */
/** @typedef {{ states: Point[], planes: number[][] }} Frame States are in tangent space. */
/** @typedef {{ text: string, paper: string, panel: string, font: string }} Look */
/**
 * @typedef {object} Lens How tangent space is put on the screen.
 * @property {(point: Point) => Point} pixel
 * @property {Point[]} outline The part of tangent space that shows.
 * @property {Point[][]} grid Lines that are one unit apart, in pixels.
 */

const GREY = "#8a919c"
const ALARM = "#d55e00"
const OUTERMOST = 0.8 // where the furthest state lies in a fitted disk
const MARGIN = 56 // pixels round the states in the plane
const THINNEST_NAMED = 22 // pixels across a region
const CROWDED = 32 // histories, from which only labels that find a clear place are drawn
const NAMES_AT_A_POINT = 3

/** @type {<T>(count: number, make: (share: number) => T) => T[]} */
const samples = (count, make) => Array.from({ length: count + 1 }, (_, i) => make(i / count))
/** @type {(a: number[], b: number[], share: number) => number[]} */
const mix = (a, b, share) => a.map((value, i) => value + share * (b[i] - value))
/** @type {(radius: number) => Point[]} */
const circle = radius => samples(72, t => scaled([Math.cos(2 * Math.PI * t), Math.sin(2 * Math.PI * t)], radius))
/** @type {(points: Point[]) => string} */
const spelled = points => points.map(([x, y]) => `${Math.round(10 * x) / 10},${Math.round(10 * y) / 10}`).join(" ")

/** @type {(from: Frame, to: Frame, share: number) => Frame} */
export const frameBetween = (from, to, share) => ({
  states: from.states.map((state, i) => mix(state, to.states[i], share)),
  planes: from.planes.map((plane, i) => mix(plane, to.planes[i], share)),
})

/** @type {(states: Point[], width: number, height: number) => Lens} */
function flatLens(states, width, height) {
  const low = [0, 1].map(axis => Math.min(...states.map(state => state[axis])))
  const high = [0, 1].map(axis => Math.max(...states.map(state => state[axis])))
  const middle = mix(low, high, 0.5)
  const unit = Math.min(...[width, height].map((size, axis) => (size - 2 * MARGIN) / Math.max(high[axis] - low[axis], 0.01)))
  /** @type {Lens["pixel"]} */
  const pixel = ([x, y]) => [width / 2 + (x - middle[0]) * unit, height / 2 - (y - middle[1]) * unit]
  const corners = [[-1, -1], [1, -1], [1, 1], [-1, 1]]
  const outline = corners.map(([x, y]) => [middle[0] + (x * width) / 2 / unit, middle[1] + (y * height) / 2 / unit])
  const gap = unit * 10 ** Math.max(0, Math.ceil(Math.log10(12 / unit)))
  const [originX, originY] = pixel([0, 0])
  const grid = []
  for (let x = originX % gap; x < width; x += gap) grid.push([[x, 0], [x, height]])
  for (let y = originY % gap; y < height; y += gap) grid.push([[0, y], [width, y]])
  return { pixel, outline, grid }
}

/**
 * A state lies at the radius tanh(k √c |v|). With k = 1 that is the Poincaré disk, where a trained
 * tree's leaves crowd at the rim. `fitting`, from 0 to 1, moves k to where they have room.
 * @type {(states: Point[], width: number, height: number, curvature: number, fitting: number) => Lens}
 */
function diskLens(states, width, height, curvature, fitting) {
  const root = Math.sqrt(curvature)
  const fitted = Math.atanh(OUTERMOST) / Math.max(0.3, root * Math.max(...states.map(norm)))
  const stretch = root * fitted ** fitting
  const radius = Math.min(width, height) / 2 - 2
  /** @type {Lens["pixel"]} */
  const pixel = point => {
    const [x, y] = scaled(point, (radius * Math.tanh(stretch * norm(point))) / (norm(point) || 1))
    return [width / 2 + x, height / 2 - y]
  }
  const rings = samples(7, t => circle((1 + 7 * t) / 2 / root).map(pixel))
  return { pixel, outline: circle(4 / stretch).slice(1), grid: rings }
}

/** The step between two states, as tangent vectors. @type {(a: Point, b: Point, curvature: number) => Point[]} */
function geodesic(a, b, curvature) {
  if (!curvature) return [a, b]
  const root = Math.sqrt(curvature)
  /** @type {(point: Point, bend: (x: number) => number) => Point} */
  const radially = (point, bend) => scaled(point, bend(root * norm(point)) / (root * norm(point) || 1))
  const [from, to] = [a, b].map(point => radially(point, Math.tanh))
  return samples(14, share => radially(between(from, to, share, curvature), Math.atanh))
}

/**
 * A straight line of tangent space on the screen, without its end. It is halved wherever it bends.
 * @type {(a: Point, b: Point, pixel: Lens["pixel"], halvings?: number) => Point[]}
 */
function traced(a, b, pixel, halvings = 6) {
  const middle = mix(a, b, 0.5)
  const [start, half, end] = [a, middle, b].map(pixel)
  const chord = mix(start, end, 0.5)
  if (!halvings || Math.hypot(half[0] - chord[0], half[1] - chord[1]) < 0.4) return [start]
  return [...traced(a, middle, pixel, halvings - 1), ...traced(middle, b, pixel, halvings - 1)]
}

/** Histories with one state share a dot. @type {(states: Point[]) => number[][]} */
function sharingStates(states) {
  const near = 1e-4 * Math.max(...states.map(norm))
  /** @type {number[][]} */
  const groups = []
  states.forEach(([x, y], i) => {
    const group = groups.find(([first]) => Math.hypot(states[first][0] - x, states[first][1] - y) <= near)
    if (group) group.push(i)
    else groups.push([i])
  })
  return groups
}

/** A slice for each colour. @type {(at: Point, radius: number, colours: string[], look: Look) => SVGElement[]} */
function pie([x, y], radius, colours, look) {
  const slices = colours.map((fill, i) => {
    const arc = samples(16, t => (2 * Math.PI * (i + t)) / colours.length)
    const edge = arc.map(angle => [x + radius * Math.sin(angle), y - radius * Math.cos(angle)])
    return svgElement("polygon", { points: spelled([[x, y], ...edge]), fill })
  })
  return [svgElement("circle", { cx: x, cy: y, r: radius + 1.5, fill: look.paper }), ...slices]
}

/**
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {{ width: number, height: number, look: Look, fitting: number, sides: Map<unknown, string> }} options
 *   `sides` remembers where each label stood.
 * @returns {{ shapes: SVGElement[], names: SVGElement, pixel: Lens["pixel"] }}
 */
export function drawModel({ curvature, spelledOut, events, histories }, { states, planes }, { width, height, look, fitting, sides }) {
  const { pixel, outline, grid } = curvature ? diskLens(states, width, height, curvature, fitting) : flatLens(states, width, height)
  /** @type {(points: Point[], stroke: string, thickness: number, opacity: number) => SVGElement} */
  const line = (points, stroke, thickness, opacity) =>
    svgElement("polyline", { points: spelled(points), fill: "none", stroke, "stroke-width": thickness, opacity, "stroke-linecap": "round" })
  /** @type {(shape: SVGElement, words: string) => SVGElement} */
  const titled = (shape, words) => {
    shape.appendChild(svgElement("title")).textContent = words
    return shape
  }
  const shapes = []

  const regionLabels = []
  for (const [i, polygon] of regions(planes, outline).entries()) {
    if (!polygon.length) continue
    const edge = polygon.flatMap((a, k) => traced(a, polygon[(k + 1) % polygon.length], pixel))
    const { name, colour } = events[i]
    const paint = { fill: colour ?? GREY, "fill-opacity": colour ? 0.3 : 0.14, stroke: look.paper }
    const region = svgElement("polygon", { points: spelled(edge), ...paint, "data-region": name })
    shapes.push(titled(region, `Here the model's first guess is ${name}.`))
    const { area, perimeter, centre: [x, y] } = mass(edge)
    if (2 * area > THINNEST_NAMED * perimeter) regionLabels.push({ x, y, area, id: name, text: `next: ${name}`, centred: true, small: true })
  }
  shapes.push(...grid.map(points => line(points, GREY, 1, 0.2)))

  for (const [i, { parent, share }] of histories.entries()) {
    if (parent < 0) continue
    const step = geodesic(states[parent], states[i], curvature).map(pixel)
    shapes.push(line(step, look.text, 1 + 3 * Math.sqrt(share), 0.5))
  }

  const labels = []
  const named = new Set()
  const leafRadius = histories.length > 20 ? 5 : 7
  for (const group of sharingStates(states)) {
    const members = group.map(i => histories[i])
    const colours = members.flatMap(({ colour }) => colour ?? [])
    const radius = colours.length ? Math.min(14, leafRadius * Math.sqrt(colours.length)) : 3.5
    const [x, y] = pixel(states[group[0]])
    const dot = svgElement("g", { "data-histories": group.length })
    dot.append(...pie([x, y], radius, colours.length ? colours : [GREY], look))
    shapes.push(titled(dot, members.map(({ hover }) => hover).join("\n")))
    const names = members.map(({ name }) => name)
    const text = names.length > NAMES_AT_A_POINT ? `${names[0]} and ${names.length - 1} more` : names.join(" = ")
    const folded = new Set(colours).size > 1
    const bold = spelledOut && colours.length > 0 && histories.length < CROWDED
    if (named.has(text)) continue
    named.add(text)
    labels.push({ x, y, id: group[0], text, radius: radius + 2, bold, small: !bold, colour: folded ? ALARM : undefined })
  }

  const wanted = [labels[0], ...labels.filter(label => label.bold), ...regionLabels.sort((a, b) => b.area - a.area), ...labels.slice(1).filter(label => !label.bold)]
  const names = svgElement("g", { class: "e2v-labels" })
  for (const label of placeLabels(wanted, width, height, look.font, sides)) {
    const name = labelElement(label, look)
    if (label.centred) name.setAttribute("style", "font-style: italic; stroke: none; opacity: 0.75")
    names.append(name)
  }
  return { shapes, names, pixel }
}
