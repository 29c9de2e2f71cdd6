// A scene as SVG, for the screen and for a download alike.
import { svgElement } from "../figure.js"
import * as disk from "../hyperbolic.js"
import { labelElement, placeLabels } from "../labels.js"
import { clipped, mass } from "../regions.js"
import { apart, traced } from "./camera.js"
import { circle, drawPoints, spelled } from "./points.js"

/** @import { Look } from "../frame.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Path, Place, Scene, Stop } from "./scene.js" */

export const GREY = "#8a919c"
export const ACCENT = "#d55e00"
const INK = "currentColor"
const DASHED = { "stroke-dasharray": "3 4" }
const THINNEST_NAMED = 22 // pixels across an area

/** @type {(d: string, stroke: string, width: number, more?: object) => SVGElement} */
const line = (d, stroke, width, more) =>
  svgElement("path", { d, fill: "none", stroke, "stroke-width": width, ...more })
/** @type {(pixels: Place[]) => string} */
const polygon = pixels => (pixels.length ? `M${pixels.map(spelled).join("L")}Z` : "")

/**
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {{ look: Look, sides: Map<unknown, string>, hovered?: number, standalone?: boolean }} options
 *   `sides` remembers where each label stood.
 */
export function drawScene(scene, camera, { look, sides, hovered = -1, standalone = false }) {
  const { width, height, top, foot } = camera
  const { picked, parents } = scene
  /** @type {(row: number) => number[]} */
  const lineage = row => (row < 0 ? [] : [row, ...lineage(parents?.[row] ?? -1)])
  const lit = new Set(/** @type {Stop[]} */ ([...picked, hovered].flatMap(lineage)))
  const areas = drawAreas(scene, camera, look)
  const { shapes: dots, radiusOf } = drawPoints(scene, camera, look.paper, standalone)
  /** @type {(stop: Stop) => Place} */
  const pixelOf = stop => camera.pixel(scene.placeOf(stop))

  const marks = picked.map(row => line(circle(pixelOf(row), radiusOf(row) + 4), INK, 2))
  marks.push(line(polygon(traced(scene.outline ?? [], camera.pixel, 0.4)), INK, 1.5))
  if (scene.pairs && picked.length === 1) {
    // Dashes show that half a pair waits, and what a click would measure.
    const reach = hovered < 0 ? "" : route(scene, camera, [picked[0], hovered])
    marks.push(line(circle(pixelOf(picked[0]), radiusOf(picked[0]) + 10) + reach, INK, 1.5, DASHED))
  }

  const names = scene.labels.map(label => {
    const [x, y] = pixelOf(label.at)
    const radius = typeof label.at === "number" ? radiusOf(label.at) + 1 : 0
    const bold = label.bold || lit.has(label.at)
    // Names near the centre, where a disk has most room, go first. A tree's keep their order.
    const far = parents ? 0 : apart([x, y], camera.centre)
    const rank = lit.has(label.at) ? -3 : bold || label.side ? -2 : far
    return { ...label, x, y, radius, bold, rank, id: String(label.at), ...(bold && { small: false }) }
  })
  const inside = [...names, ...areas.labels].filter(({ y }) => top <= y && y <= foot)
  const fixed = { centred: true, side: "centre" }
  const wanted = [
    ...camera.legend.map(({ text, x, y }) => ({ text, x, y, small: true, ...fixed })),
    ...(scene.caption ? [{ text: scene.caption, x: width / 2, y: height - 10, bold: true, ...fixed }] : []),
    ...inside.sort((a, b) => a.rank - b.rank),
  ]
  const labels = placeLabels(wanted, width, height, look.font, sides).map(label => {
    const text = labelElement(label, look)
    if (label.quiet) text.setAttribute("style", "font-style: italic; stroke: none; opacity: 0.75")
    return text
  })

  const rim = camera.curved ? circle(camera.centre, camera.unit) : ""
  const pane = { y: top, width, height: foot - top, viewBox: `0 ${top} ${width} ${foot - top}` }
  return svgElement("g", { color: look.text, "stroke-linecap": "round" }, [
    svgElement("svg", pane, [
      line(rim, GREY, 1.5, { fill: scene.areas ? "none" : look.panel }),
      ...areas.shapes,
      line(grid(scene, camera), GREY, 1, { opacity: 0.25 }),
      ...drawPaths(scene, camera, lit),
      ...dots,
      ...marks,
    ]),
    ...camera.legend.map(({ dot, colour }) => line(circle(dot, 5), "none", 0, { fill: colour ?? "none" })),
    svgElement("g", { class: "e2v-labels" }, labels),
  ])
}

/** @type {(scene: Scene, camera: Camera) => string} */
function grid({ grid: gap }, { curved, width, height, unit, seen, pixel, toPixel }) {
  if (!gap) return ""
  let d = ""
  if (curved) {
    for (let ring = 1; ring <= 8; ring++) {
      const [centre, radius] = disk.circle(seen([0, 0]), ring * gap)
      d += circle(toPixel(centre), radius * unit)
    }
    return d
  }
  const side = gap * unit * 10 ** Math.max(0, Math.ceil(Math.log10(12 / (gap * unit))))
  const [originX, originY] = pixel([0, 0])
  for (let x = originX % side; x < width; x += side) d += `M${x} 0V${height}`
  for (let y = originY % side; y < height; y += side) d += `M0 ${y}H${width}`
  return d
}

/** Geodesics from stop to stop. @type {(scene: Scene, camera: Camera, stops: Stop[]) => string} */
function route(scene, camera, stops) {
  const seen = stops.map(stop => camera.seen(scene.placeOf(stop)))
  const steps = seen.map((to, i) => {
    const end = spelled(camera.toPixel(to))
    if (!i) return `M${end}`
    const bend = camera.curved ? disk.arcRadius(seen[i - 1], to) * camera.unit : Infinity
    const radius = Math.abs(bend)
    return radius < 1e5 ? `A${radius} ${radius} 0 0 ${Number(bend > 0)} ${end}` : `L${end}`
  })
  return steps.join("")
}

/** On the last step. @type {(scene: Scene, camera: Camera, path: Path) => string} */
function arrowhead(scene, camera, { through, width }) {
  const [from, to] = through.slice(-2).map(stop => camera.seen(scene.placeOf(stop)))
  const along = [0.62, 0.6].map(share => disk.between(from, to, share, Number(camera.curved)))
  const [tip, back] = along.map(camera.toPixel)
  const angle = Math.atan2(back[1] - tip[1], back[0] - tip[0])
  const wings = [angle - 0.45, angle + 0.45].map(a => [Math.cos(a), Math.sin(a)])
  return wings.map(wing => `M${spelled(tip)}l${spelled(disk.scaled(wing, 4 + 3 * width))}`).join("")
}

/** @type {(scene: Scene, camera: Camera, lit: Set<Stop>) => SVGElement[]} */
function drawPaths(scene, camera, lit) {
  const plain = []
  const onTop = []
  for (const path of scene.paths) {
    const { through, width, colour, arrow } = path
    const d = route(scene, camera, through) + (arrow ? arrowhead(scene, camera, path) : "")
    const isLit = lit.has(through[through.length - 1]) || (!scene.parents && lit.has(through[0]))
    if (colour) onTop.push(line(d, colour, width))
    else if (isLit) onTop.unshift(line(d, ACCENT, width + 1))
    else plain.push(line(d, INK, width, { opacity: lit.size ? 0.15 : 0.35 }))
  }
  return [...plain, ...onTop]
}

/**
 * Each is named in the middle of its part that shows, the largest first.
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {Look} look
 */
function drawAreas({ areas = [] }, { width, height, pixel }, look) {
  const walls = [[1, 0, 0], [0, 1, 0], [-1, 0, width], [0, -1, height]]
  const shapes = []
  const labels = []
  for (const { corners, colour, text, tip } of areas) {
    const edge = walls.reduce(clipped, traced(corners, pixel, 0.4))
    const paint = { fill: colour ?? GREY, "fill-opacity": colour ? 0.3 : 0.14, "data-tip": tip }
    shapes.push(line(polygon(edge), look.paper, 1, paint))
    const { area, perimeter, centre: [x, y] } = mass(edge)
    if (2 * area <= THINNEST_NAMED * perimeter) continue
    labels.push({ text, x, y, rank: -area / (width * height), centred: true, small: true, quiet: true })
  }
  return { shapes, labels }
}
