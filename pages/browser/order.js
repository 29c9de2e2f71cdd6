// One history in other orders. Its arrows are added here, at the curvature of a slider.
import { Canvas } from "./canvas/index.js"
import { ACCENT } from "./canvas/drawing.js"
import { element, glider, picture } from "./frame.js"
import { add, between, negative, norm, scaled } from "./hyperbolic.js"
import { csvOf } from "./spreadsheets.js"

/** @import { Data as Scene, Place, Range } from "./canvas/scene.js" */
/** @import { Box } from "./frame.js" */
/** @typedef {{ space: "plane" | "disk", ranges: Range[], paths: Place[][], gaps: number[],
 *   unit?: number }} Walks A path is drawn at `unit` times its size. */
/**
 * @typedef {object} Data From `pages/figures/order.py`. It has `arrows` or else `states`.
 * @property {{ text: string, cell: string, colour: string }[]} events
 * @property {number[][]} orders The real one is first.
 * @property {Place[]} [arrows] One for each event.
 * @property {Walks} [states] Where the model itself goes in each order.
 */

const AT_A_PRESS = 4 // shuffles
const GROW_MS = 900
const MOST_CURVED = 2
const NEARLY_FLAT = 1e-4 // a disk so large stands in for the plane, so the slider never jumps
const REACH = 2 // of the furthest path
/** @type {Scene} */
const WAITING = {
  space: "plane",
  points: { x: [], y: [], radius: [], style: [] },
  styles: [],
  caption: "The model is training…",
}

/** The exponential map at the origin. @type {(v: Place, c: number) => Place} */
function expmap0(v, c) {
  const radius = Math.sqrt(c) * norm(v)
  return scaled(v, radius ? Math.tanh(radius) / radius : 1)
}

/** From the origin, hₜ = hₜ₋₁ ⊕ exp₀(vₜ). @type {(arrows: Place[], c: number) => Place[]} */
function summed(arrows, c) {
  const path = [[0, 0]]
  for (const [i, arrow] of arrows.entries()) path.push(add(path[i], expmap0(arrow, c), c))
  return path
}

/** (2/√c) artanh(√c |−x ⊕ y|) @type {(x: Place, y: Place, c: number) => number} */
function distanceAt(x, y, c) {
  const length = norm(add(negative(x), y, c))
  return 2 * (c ? Math.atanh(Math.min(Math.sqrt(c) * length, 1 - 1e-15)) / Math.sqrt(c) : length)
}

/**
 * Turned so that their sum points right, and scaled.
 * @type {(arrows: Place[], paths: Place[][]) => Place[]}
 */
function levelled(arrows, paths) {
  const [x, y] = paths[0][paths[0].length - 1]
  const [cos, sin] = [Math.cos, Math.sin].map(part => part(Math.atan2(y, x)))
  const scale = REACH / (Math.max(...paths.flat().map(norm)) || 1)
  return arrows.map(([u, v]) => scaled([u * cos + v * sin, v * cos - u * sin], scale))
}

/** @type {(data: Data, c: number, shape: number) => Walks} `shape` is width over height. */
function bent({ orders, arrows = [] }, c, shape) {
  /** @type {(steps: Place[], c: number) => Place[][]} */
  const walked = (steps, c) => orders.map(order => summed(order.map(event => steps[event]), c))
  const steps = levelled(arrows, walked(arrows, 0))
  const paths = walked(steps, c)
  const ends = paths.map(path => path[path.length - 1])

  // The view is centred on the original order. It fits all when flat, and draws back to show the rim.
  const flat = walked(steps, 0)
  const half = scaled(flat[0][flat[0].length - 1], 0.5)
  const [wide, tall] = half.map((at, axis) =>
    2 * Math.max(...flat.flat().map(place => Math.abs(place[axis] - at))))
  const root = Math.sqrt(Math.max(c, NEARLY_FLAT))
  const fitted = 1.15 * Math.max(tall, wide / shape) * root
  const span = fitted + (2 - fitted) * Math.min(1, c) ** 2
  const middle = scaled(between([0, 0], ends[0], 0.5, c), root)
  return {
    space: "disk",
    ranges: middle.map(at => ({ middle: at, span })),
    paths,
    unit: root,
    gaps: ends.map(end => distanceAt(ends[0], end, c)),
  }
}

/** @type {(data: Data, walks: Walks, shown: number, grown: number) => Scene} */
function orderScene({ events, orders, states }, walks, shown, grown) {
  const { space, ranges, gaps, unit = 1 } = walks
  const paths = walks.paths.map(path => path.map(place => scaled(place, unit)))
  const rows = [...paths.keys()].slice(0, shown + 1)
  const newest = AT_A_PRESS * Math.floor((shown - 1) / AT_A_PRESS)
  const steps = rows.map(row => Math.ceil(orders[row].length * (row && row > newest ? grown : 1)))
  const ends = rows.map(row => paths[row][steps[row]])
  const widest = rows.reduce((a, b) => (gaps[b] > gaps[a] ? b : a))
  const arrows = [...rows].reverse().flatMap(row =>
    orders[row].slice(0, steps[row]).map((event, i) => ({
      through: paths[row].slice(i, i + 2),
      colour: events[event].colour + (row ? "70" : ""),
      width: row ? 1.5 : 3,
      arrow: !row && orders[0].length < 40,
    })))
  const isApart = gaps[widest] > 1e-9
  const hasGap = isApart && grown === 1
  const midway = between(ends[0], ends[widest], 0.5, Number(space === "disk"))
  const gap = { through: [0, widest], colour: "currentColor", width: 1.5 }
  const verdict = isApart ? "The ends part." : "Every order ends at one point."
  return {
    space, ranges,
    stretched: Boolean(states),
    points: {
      x: [...ends.map(end => end[0]), 0],
      y: [...ends.map(end => end[1]), 0],
      radius: [...rows.map(row => (row ? 5.5 : 9)), 5],
      style: [...rows.map(row => Number(row > 0)), 0],
    },
    styles: [{ colours: ["currentColor"] }, { colours: [ACCENT] }],
    tips: [...rows.map(row => orders[row].map(event => events[event].text).join(" → ")), "start"],
    paths: hasGap ? [...arrows, gap] : arrows,
    labels: [
      { text: "start", at: rows.length, bold: true },
      { text: "end", at: 0, bold: true },
      ...(hasGap ? [{ text: "gap", at: midway, bold: true }] : []),
      ...orders[0].flatMap((event, i) => {
        const label = { text: events[event].text, at: paths[0][i + 1], radius: 5 }
        return event === orders[0][i - 1] ? [] : label
      }),
    ],
    legend: [
      { text: "End of the original order", colour: "currentColor" },
      { text: "End of a shuffle", colour: ACCENT },
    ],
    caption: shown ? `${verdict} Gap: ${gaps[widest].toFixed(2)}` : "The original order",
    view: String(orders[0]),
  }
}

/** @param {Box} box */
export function createOrder(box) {
  const player = element("div", box.tools, { className: "e2v-player" })
  const button = element("button", player, { textContent: "Shuffle", onclick: shuffle })
  const bending = element("label", player, { textContent: "Curvature" })
  const range = { type: "range", min: 0, max: MOST_CURVED, step: 0.01, value: 0, oninput: draw }
  const slider = element("input", bending, range)
  const output = element("output", bending)
  const canvas = new Canvas(box)
  const growth = glider(GROW_MS)
  /** @type {Data} */
  let data = { events: [], orders: [] }
  let [shown, grown] = [0, 1]

  const walks = () =>
    data.states ?? bent(data, slider.valueAsNumber, box.clientWidth / (box.clientHeight || 1) || 1)

  function draw() {
    output.textContent = slider.valueAsNumber.toFixed(2)
    canvas.update(data.orders.length ? orderScene(data, walks(), shown, grown) : WAITING)
  }

  function shuffle() {
    const most = data.orders.length - 1
    shown = Math.min((shown % most) + AT_A_PRESS, most)
    growth.start(share => ((grown = share), draw()))
  }

  /** @param {Data} next */
  function update(next) {
    if (JSON.stringify(next.events) !== JSON.stringify(data.events)) shown = 0
    data = next
    shown = Math.min(shown, Math.max(0, data.orders.length - 1))
    bending.hidden = !data.arrows
    button.disabled = data.orders.length < 2
    draw()
  }

  function csv() {
    if (!data.orders.length) return ""
    const { paths, gaps } = walks()
    const rows = paths.slice(0, shown + 1).flatMap((path, row) =>
      path.map((place, step) =>
        [row, step, data.events[data.orders[row][step - 1]]?.cell ?? "", ...place, gaps[row]]))
    return csvOf([["shuffle", "step", "event", "x", "y", "gap"], ...rows])
  }

  const svg = () => (draw(), canvas.svg())
  const dispose = () => (growth.stop(), canvas.dispose())
  return { update, csv, svg, dispose, resize: draw }
}

export default picture(createOrder)
