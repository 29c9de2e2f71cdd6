// The canvas: points, paths and labels, in the plane or the Poincaré disk. scene.js has its data.
// Its handlers, each optional, are `pick(rows)`, `lasso(outline)` and `clear()`.
import { svgElement, svgText } from "../figure.js"
import { element, glider, isPosing, picture, theme } from "../frame.js"
import { between } from "../hyperbolic.js"
import { AT_REST, cameraFor, traced } from "./camera.js"
import { drawScene } from "./drawing.js"
import { offerTools, onGestures } from "./gestures.js"
import { Lines } from "./lines.js"
import { unpack } from "./scene.js"

/** @import { Box } from "../frame.js" */
/** @import { Data, Entry, Place } from "./scene.js" */

const REACH = 14 // pixels within which a pointer hits a point
const LINE_REACH = 6
const MOST_CORNERS = 60
const GLIDE_MS = 550

export default picture(box => new Canvas(box))

export class Canvas {
  scene = unpack({ space: "plane", points: { x: [], y: [], radius: [], style: [] }, styles: [] })
  pose = AT_REST
  /** @type {Place[]} Of the lasso that is being drawn. */
  corners = []
  hovered = -1
  /** @type {Set<string>} The legend's entries that are turned off, by their text. */
  off = new Set()
  sides = new Map()
  lines = new Lines()
  pending = 0
  travel = glider(GLIDE_MS)

  /**
   * @param {Box} box
   * @param {Canvas[]} [group] All that stand side by side in it. They share the first one's tools.
   */
  constructor(box, group) {
    this.box = box
    this.group = group ?? [this]
    this.area = element("div", box, { className: "e2v-canvas", tabIndex: 0, role: "application" })
    const first = group?.[0]
    /** @type {HTMLElement} */
    this.tip = first?.tip ?? element("div", box.frame, { className: "e2v-tip", role: "status" })
    onGestures(this)
    if (!first) offerTools(this)
  }

  get camera() {
    return cameraFor(this.scene, this.area.clientWidth, this.area.clientHeight, this.pose)
  }

  /** @param {Data} data */
  update(data) {
    const before = this.scene
    this.scene = unpack(data, before)
    if (data.view !== before.view) {
      this.corners = []
      this.hover(null)
      this.reset()
    } else if (data.sought !== before.sought && typeof data.sought === "number") {
      this.seek(data.sought)
    }
    this.hide()
  }

  reset() {
    this.off.clear()
    this.hide()
    this.moveTo(AT_REST)
  }

  /** Hides the points of an entry of the legend, or shows them again. @param {Entry} [entry] */
  toggle(entry) {
    if (entry && !this.off.delete(entry.text)) this.off.add(entry.text)
    this.hide()
  }

  hide() {
    const entries = this.scene.legend.filter(({ text }) => this.off.has(text))
    this.scene.hidden = new Set(entries.flatMap(({ styles = [] }) => styles))
    this.resize()
  }

  drawing() {
    const { box, scene, camera, corners, sides, hovered } = this
    const outline = corners.length ? corners : scene.outline
    const standalone = isPosing(box)
    const options = { hovered, standalone, lines: this.lines.draw(scene, camera, standalone) }
    const shapes = drawScene({ ...scene, outline }, camera, theme(box), sides, options)
    return svgElement("svg", { width: camera.width, height: camera.height }, [shapes])
  }

  svg = () => svgText(this.drawing())

  /** Draws again, once for each frame. */
  resize() {
    const { box, area } = this
    this.pending ||= requestAnimationFrame(() => {
      this.pending = 0
      if (!box.clientWidth) return
      area.replaceChildren(this.drawing())
      area.style.setProperty("--centre", `${this.camera.centre[1]}px`)
      // A benchmark watches this, to learn when an answer is on the screen.
      area.dataset.shown = String([this.scene.picked, this.scene.style.reduce((a, b) => a + b, 0)])
      box.dataset.drawn = String(Number(box.dataset.drawn ?? 0) + 1)
    })
  }

  dispose() {
    cancelAnimationFrame(this.pending)
    this.travel.stop()
    this.area.remove()
  }

  /** @param {typeof AT_REST} pose */
  moveTo(pose) {
    this.travel.stop()
    this.pose = pose
    this.resize()
  }

  /** What lay at the pixel `from` ends at `to`. @param {number} factor */
  zoom(factor, from = this.camera.centre, to = from) {
    const held = this.camera.fromPixel(from)
    this.pose = { ...this.pose, zoom: Math.min(Math.max(this.pose.zoom * factor, 0.5), 500) }
    this.moveTo(this.camera.carried(held, this.camera.fromPixel(to)))
  }

  /** @param {Place} place */
  centre(place) {
    const { seen, carried, curved } = this.camera
    this.travel.start(share => {
      const eased = share * share * (3 - 2 * share)
      this.moveTo(carried(seen(place), between(seen(place), [0, 0], eased, Number(curved))))
    })
  }

  /** @param {number} row */
  seek(row) {
    const { curved, width, top, foot } = this.camera
    const [x, y] = this.pixel(row)
    if (curved || x < 0 || x > width || y < top || y > foot) this.centre(this.scene.placeOf(row))
  }

  /** @param {number} row */
  pixel = row => this.camera.pixel(this.scene.placeOf(row))

  /** The row of a point, or else of a label or a line, or -1. @param {Place} pixel */
  nearest([x, y], reach = REACH) {
    const { scene, camera } = this
    let found = -1
    let least = reach ** 2
    for (let row = 0; row < scene.x.length; row++) {
      const there = camera.pixel([scene.x[row], scene.y[row]])
      const gap = (there[0] - x) ** 2 + (there[1] - y) ** 2
      if (gap < least && !scene.hidden.has(scene.style[row])) [found, least] = [row, gap]
    }
    return found < 0 ? this.labelled([x, y]) ?? this.lines.nearest([x, y], LINE_REACH) : found
  }

  /** The row of the point whose label lies here. @param {Place} pixel */
  labelled([x, y]) {
    const labels = /** @type {SVGTextElement[]} */ ([...this.area.querySelectorAll("[data-row]")])
    const found = labels.find(label => {
      const { x: left, y: top, width, height } = label.getBBox()
      return left <= x && x <= left + width && top <= y && y <= top + height
    })
    return found && Number(found.dataset.row)
  }

  /** @param {Place | null} pixel */
  hover(pixel) {
    const row = pixel ? this.nearest(pixel) : -1
    const areas = /** @type {SVGPathElement[]} */ ([...this.area.querySelectorAll("[data-tip]")])
    const under = pixel && areas.find(area => area.isPointInFill(new DOMPoint(...pixel)))
    this.tip.textContent = (row < 0 ? under?.dataset.tip : this.scene.tipOf(row)) ?? ""
    // A crowd is spared being drawn again, since nothing in it would light up.
    const lit = this.scene.lights || this.scene.parents ? row : -1
    if (lit !== this.hovered) this.resize()
    this.hovered = lit
  }

  /** All the picks are sent, so a listener that misses one still ends right. @param {number} row */
  pick(row) {
    if (row < 0) return
    const { pairs, picked } = this.scene
    const rows = pairs && picked.length === 1 && picked[0] !== row ? [picked[0], row] : [row]
    if (pairs) this.scene.picked = rows
    this.box.send("pick", rows)
  }

  /** @param {Place} pixel */
  addCorner(pixel) {
    this.corners.push(this.camera.place(pixel))
    this.resize()
  }

  endLasso({ keep = true } = {}) {
    const { pixel, place } = this.camera
    const every = Math.ceil(this.corners.length / MOST_CORNERS)
    const stroke = this.corners.splice(0).filter((_, i) => i % every === 0).map(pixel)
    if (stroke.length) this.resize()
    if (keep && stroke.length > 2) this.enclose(traced(stroke, corner => place(corner, 1), 0.002))
  }

  /** @param {Place[]} outline */
  enclose(outline) {
    this.scene.outline = outline
    this.box.send("lasso", outline)
  }

  get hasPicks() {
    return Boolean(this.scene.picked.length || this.scene.outline?.length)
  }

  clear() {
    this.endLasso({ keep: false })
    this.hover(null)
    if (this.hasPicks) this.box.send("clear", true)
  }
}
