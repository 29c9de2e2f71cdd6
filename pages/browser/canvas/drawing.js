// A scene as SVG, for the screen and for a download alike.
import { svgElement } from "../figure.js"
import * as disk from "../hyperbolic.js"
import { labelElement, placeLabels } from "../labels.js"
import { clipped, mass } from "../regions.js"
import { apart, traced } from "./camera.js"
import { LINE } from "./legend.js"
import { circle, drawPoints, spelled } from "./points.js"

/** @import { Look } from "../frame.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Path, Place, Scene, Stop } from "./scene.js" */

export const GREY = "#8a919c"
export const ACCENT = "#d55e00"
const INK = "currentColor"
const THINNEST_NAMED = 22 // pixels across an area
const BOW = 0.1 // how far a bowed path's control point stands off, as a share of its length

/** @type {(d: string, stroke: string, width: number, more?: object) => SVGElement} */
const line = (d, stroke, width, more) =>
  svgElement("path", { d, fill: "none", stroke, "stroke-width": width, ...more })
/** @type {(pixels: Place[]) => string} */
const polygon = pixels => (pixels.length ? `M${pixels.map(spelled).join("L")}Z` : "")
/** @type {(scene: Scene, stop: Stop) => boolean} */
const isShown = ({ hidden, style }, stop) => typeof stop !== "number" || !hidden.has(style[stop])

/**
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {Look} look
 * @param {Map<unknown, string>} sides Where each label stood last time.
 * @param {{ hovered?: number, standalone?: boolean, lines?: SVGElement[] }} [more]
 */
export function drawScene(scene, camera, look, sides, more = {}) {
  const { hovered = -1, standalone = false, lines = [] } = more
  const { width, height, top, foot } = camera
  /** @type {(row: number) => Stop[]} */
  const lineage = row => (row < 0 ? [] : [row, ...lineage(scene.parents?.[row] ?? -1)])
  const lit = new Set([...scene.picked, hovered].flatMap(lineage))
  const areas = drawAreas(scene, camera, look)
  const { dots, radiusOf } = drawPoints(scene, camera, look.paper, standalone)

  const names = [...namesOf(scene, camera, lit, radiusOf), ...areas.names]
    .filter(({ y }) => top <= y && y <= foot)
    .sort((a, b) => a.rank - b.rank)
  const caption = { text: scene.caption ?? "", x: width / 2, y: height - 10, bold: true }
  const fixed = [...camera.legend, caption].filter(({ text }) => text)
  const wanted = [...fixed.map(label => ({ ...label, centred: true, side: "centre" })), ...names]
  const labels = placeLabels(wanted, width, height, look.font, sides).map(label => {
    const text = labelElement(label, look)
    if (typeof label.at === "number") text.dataset.row = String(label.at)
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
      line(rings(scene, camera), GREY, 1.3, { opacity: 0.7, "stroke-dasharray": "6 5" }),
      ...lines,
      ...drawPaths(scene, camera, lit),
      ...dots,
      ...drawBeaded(scene, camera, look.paper),
      ...drawPicks(scene, camera, hovered, radiusOf),
    ]),
    // A zoomed disk reaches the legend's corner, and passes behind it.
    ...camera.legend.map(({ span }) => line(span, look.paper, LINE)),
    ...camera.legend.map(({ dot, fill, styles = [] }) =>
      svgElement("path", { d: circle(dot, 5), fill, opacity: scene.hidden.has(styles[0]) ? 0.2 : 1 })),
    svgElement("g", { class: "e2v-labels" }, labels),
  ])
}

/**
 * The lowest rank is placed first: lit names, bold ones, and then those near the centre, where a
 * disk has most room. The others keep their order: those of a tree, of lines and of the plane.
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {Set<Stop>} lit
 * @param {(row: number) => number} radiusOf
 */
function namesOf(scene, { pixel, centre, curved }, lit, radiusOf) {
  const { labels, placeOf, parents, lines, picked } = scene
  return labels.filter(({ at }) => isShown(scene, at)).map(label => {
    const { at } = label
    const [x, y] = pixel(placeOf(at))
    const radius = typeof at === "number" ? radiusOf(at) + (picked.includes(at) ? 5 : 1) : 0
    const placed = { radius, id: String(at), ...label, x, y }
    if (lit.has(at)) return { ...placed, bold: true, small: false, rank: -3 }
    if (label.bold || label.side) return { ...placed, rank: -2 }
    return { ...placed, rank: parents || lines || !curved ? 0 : apart([x, y], centre) }
  })
}

/** @type {(scene: Scene, camera: Camera, hovered: number, radiusOf: Function) => SVGElement[]} */
function drawPicks(scene, camera, hovered, radiusOf) {
  const { picked, pairs, outline = [] } = scene
  /** @type {(row: number, gap: number) => string} */
  const ring = (row, gap) => circle(camera.pixel(scene.placeOf(row)), radiusOf(row) + gap)
  const marks = picked.map(row => line(ring(row, 4), INK, 2))
  if (pairs && picked.length === 1) {
    // Dashes show that half a pair waits, and what a click would measure.
    const reach = hovered < 0 ? "" : route(scene, camera, [picked[0], hovered])
    marks.push(line(ring(picked[0], 10) + reach, INK, 1.5, { "stroke-dasharray": "3 4" }))
  }
  return [...marks, line(polygon(traced(outline, camera.pixel, 0.4)), INK, 1.5)]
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

/** @type {(scene: Scene, camera: Camera) => string} */
function rings({ rings = [] }, { curved, unit, seen, toPixel }) {
  const origin = seen([0, 0])
  const circles = rings.map(radius => {
    const [centre, reach] = curved ? disk.circle(origin, 2 * Math.atanh(radius)) : [origin, radius]
    return circle(toPixel(centre), reach * unit)
  })
  return circles.join("")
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
  return wings(along.map(camera.toPixel), width)
}

/** A curve, with its arrowhead. @type {(scene: Scene, camera: Camera, path: Path) => string} */
function bowedArrow(scene, camera, { through, width }) {
  const [from, to] = through.map(stop => camera.pixel(scene.placeOf(stop)))
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]]
  /** @type {(share: number, aside: number) => Place} */
  const at = (share, aside) => [from[0] + share * dx + aside * dy, from[1] + share * dy - aside * dx]
  const head = [0.72, 0.7].map(share => at(share, 2 * BOW * share * (1 - share)))
  return `M${spelled(from)}Q${spelled(at(0.5, BOW))} ${spelled(to)}${wings(head, width)}`
}

/** @type {(tipAndBack: Place[], width: number) => string} */
function wings([tip, back], width) {
  const angle = Math.atan2(back[1] - tip[1], back[0] - tip[0])
  const ways = [angle - 0.45, angle + 0.45].map(a => [Math.cos(a), Math.sin(a)])
  return ways.map(wing => `M${spelled(tip)}l${spelled(disk.scaled(wing, 4 + 3 * width))}`).join("")
}

/** @type {(scene: Scene, camera: Camera, lit: Set<Stop>) => SVGElement[]} */
function drawPaths(scene, camera, lit) {
  const plain = []
  const onTop = []
  for (const path of scene.paths.filter(({ beads }) => !beads)) {
    const { through, width, colour, arrow, bowed, dash } = path
    if (!through.every(stop => isShown(scene, stop))) continue
    const d = bowed
      ? bowedArrow(scene, camera, path)
      : route(scene, camera, through) + (arrow ? arrowhead(scene, camera, path) : "")
    const isLit = lit.has(through[through.length - 1]) || (!scene.parents && lit.has(through[0]))
    if (colour) onTop.push(line(d, colour, width, dash ? { "stroke-dasharray": dash } : {}))
    else if (isLit) onTop.unshift(line(d, ACCENT, width + 1))
    else plain.push(line(d, INK, width, { opacity: lit.size ? 0.15 : 0.35 }))
  }
  return [...plain, ...onTop]
}

/** @type {(scene: Scene, camera: Camera, paper: string) => SVGElement[]} */
function drawBeaded({ paths, placeOf }, { pixel }, paper) {
  return paths.flatMap(({ through, width, colour = INK, beads }) => {
    if (!beads) return []
    const d = through.map((stop, i) => `${i ? "L" : "M"}${spelled(pixel(placeOf(stop)))}`).join("")
    const dots = beads.map(bead => circle(pixel(bead), 2 + 0.8 * width)).join("")
    const round = { "stroke-linejoin": "round" }
    const halo = line(d, paper, width + 3, round)
    return [halo, line(d, colour, width, round), line(dots, paper, 1, { fill: colour })]
  })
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
  const names = []
  for (const { corners, colour, text, tip } of areas) {
    const edge = walls.reduce(clipped, traced(corners, pixel, 0.4))
    const paint = { fill: colour ?? GREY, "fill-opacity": colour ? 0.3 : 0.14, "data-tip": tip }
    shapes.push(line(polygon(edge), look.paper, 1, paint))
    const { area, perimeter, centre: [x, y] } = mass(edge)
    if (2 * area <= THINNEST_NAMED * perimeter) continue
    const rank = -area / (width * height)
    names.push({ text, x, y, rank, centred: true, small: true, quiet: true })
  }
  return { shapes, names }
}
