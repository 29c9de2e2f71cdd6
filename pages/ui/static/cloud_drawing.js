// Drawing the map of cases: as shapes, which a canvas and a download both take.
import { svgElement, svgText } from "./figure.js"
import { labelElement, placeLabels } from "./labels.js"

/**
 * @typedef {object} Data What Python sends. The arrays are in base 64.
 * @property {string} view Zoom lasts until this changes.
 * @property {string} x
 * @property {string} y
 * @property {string} counts
 * @property {string} shade
 * @property {string} ids One on each line.
 * @property {string | null} lit A bit for each point that is not faint.
 * @property {string} title
 * @property {{text: string, colour: string, listed: boolean}[]} shades
 * @property {[number, number, number][]} middles A shade, and where to write its name.
 * @property {[number, number][]} outline
 * @property {number | null} picked
 * @property {number[]} near
 */
/** @typedef {{text: string, paper: string, font: string}} Look */
/** @typedef {ReturnType<typeof unpack>} Scene */
/** @typedef {() => {across: number, up: number, left: number, bottom: number}} Frame */
/** @typedef {{d: string, colour: string, opacity: number, stroke?: number}} Shape */
/** @typedef {{text: string, x: number, y: number, bold?: boolean, small?: boolean}} Label */

const MOST_AS_CIRCLES = 6000 // any more that are in view become pixels
const MOST_OUTLINED = 1500
const ACCENT = "#d55e00"
const FAINT = 0.16
const LINE = 18
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"))

/** @param {string} text */
function bytes(text) {
  const letters = atob(text)
  const found = new Uint8Array(letters.length)
  for (let i = 0; i < found.length; i++) found[i] = letters.charCodeAt(i)
  return found
}

/**
 * @param {Data} data
 * @param {Look} look
 * @param {number} height
 * @param {{data: Data, x: Uint16Array, y: Uint16Array, counts: Uint32Array, legendHeight: number}} [before]
 */
export function unpack(data, look, height, before) {
  const same = before?.data.view === data.view ? before : undefined
  /** @type {string[] | undefined} */
  let ids
  return {
    data,
    look,
    height,
    x: same?.x ?? new Uint16Array(bytes(data.x).buffer),
    y: same?.y ?? new Uint16Array(bytes(data.y).buffer),
    counts: same?.counts ?? new Uint32Array(bytes(data.counts).buffer),
    shade: bytes(data.shade),
    lit: data.lit ? bytes(data.lit) : null,
    ids: () => (ids ??= data.ids.split("\n")),
    legendHeight: before?.legendHeight ?? LINE,
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {number} width
 * @param {[number, number][]} outline
 */
export function drawScene(canvas, scene, frame, width, outline) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"))
  const { look } = scene
  const { pixels, shapes, labels } = composed(scene, frame, width, outline, devicePixelRatio)
  canvas.width = Math.round(width * devicePixelRatio)
  canvas.height = Math.round(scene.height * devicePixelRatio)
  if (pixels) context.putImageData(pixels, 0, 0)
  context.scale(devicePixelRatio, devicePixelRatio)
  for (const { d, colour, opacity, stroke } of shapes) {
    Object.assign(context, { globalAlpha: opacity, fillStyle: colour, strokeStyle: colour })
    context.lineWidth = stroke ?? 1
    if (stroke) context.stroke(new Path2D(d))
    else context.fill(new Path2D(d))
  }
  Object.assign(context, { globalAlpha: 1, textAlign: "center", textBaseline: "middle" })
  Object.assign(context, { fillStyle: look.text, strokeStyle: look.paper, lineWidth: 3, lineJoin: "round" })
  for (const { text, x, y, bold } of labels) {
    context.font = bold ? `600 14px ${look.font}` : `12px ${look.font}`
    context.strokeText(text, x, y)
    context.fillText(text, x, y)
  }
}

/**
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {number} width
 */
export function sceneAsSvg(scene, frame, width) {
  const { look, data } = scene
  const { pixels, shapes, labels } = composed(scene, frame, width, data.outline, 3)
  const size = { width, height: scene.height }
  const svg = svgElement("svg", size)
  svg.append(svgElement("rect", { ...size, fill: look.paper }))
  if (pixels) {
    const canvas = Object.assign(document.createElement("canvas"), { width: pixels.width, height: pixels.height })
    canvas.getContext("2d")?.putImageData(pixels, 0, 0)
    svg.append(svgElement("image", { ...size, href: canvas.toDataURL() }))
  }
  for (const { d, colour, opacity, stroke } of shapes) {
    const paint = stroke ? { fill: "none", stroke: colour, "stroke-width": stroke } : { fill: colour }
    svg.append(svgElement("path", { d, opacity, ...paint }))
  }
  svg.append(...labels.map(label => labelElement(label, look)))
  return svgText(svg)
}

/**
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {number} width
 * @param {[number, number][]} outline
 * @param {number} density Pixels of the image for each of the page's.
 */
function composed(scene, frame, width, outline, density) {
  const { data, look } = scene
  const key = legend(scene, width)
  const { across, up, left, bottom } = frame()
  const xs = Float32Array.from(scene.x).map(x => left + across * x)
  const ys = Float32Array.from(scene.y).map(y => bottom - up * y)
  /** @type {number[]} */
  const inView = []
  for (let i = 0; i < xs.length; i++) {
    if (xs[i] >= 0 && xs[i] < width && ys[i] >= scene.legendHeight && ys[i] < scene.height) inView.push(i)
  }
  const crowded = inView.length > MOST_AS_CIRCLES
  const radius = sizing(scene, inView.length)
  // Where most points are a pixel or two, those that stand for many cases are still circles.
  const large = crowded ? inView.filter(i => radius(i) > 2.5) : inView
  const pixels = crowded ? dotted(scene, inView, xs, ys, width, density) : null

  /** @type {Map<number, Shape>} */
  const discs = new Map()
  for (const i of large) {
    const lit = isLit(scene, i)
    const style = 256 * lit + scene.shade[i]
    const shape = discs.get(style) ?? { d: "", colour: data.shades[scene.shade[i]].colour, opacity: lit ? 0.8 : FAINT }
    shape.d += circle(xs[i], ys[i], radius(i))
    discs.set(style, shape)
  }
  const shapes = [...discs.values()].sort((a, b) => a.opacity - b.opacity)
  if (inView.length <= MOST_OUTLINED) {
    shapes.push({ d: shapes.map(({ d }) => d).join(""), colour: look.paper, opacity: 0.5, stroke: 0.6 })
  }
  if (outline.length) {
    const d = `M${outline.map(([x, y]) => `${left + across * x} ${bottom - up * y}`).join("L")}Z`
    shapes.push({ d, colour: look.text, opacity: 0.8, stroke: 1.5 })
  }
  if (data.picked !== null) {
    const [x, y] = [xs[data.picked], ys[data.picked]]
    const d = data.near.map(i => `M${x} ${y}L${xs[i]} ${ys[i]}${circle(xs[i], ys[i], 2)}`).join("")
    shapes.push({ d, colour: ACCENT, opacity: 1, stroke: 1.5 })
    shapes.push({ d: circle(x, y, radius(data.picked) + 4), colour: look.text, opacity: 1, stroke: 2.5 })
  }
  // A type is marked by its number alone, since its whole name would cover its points.
  const wanted = data.middles.map(([shade, x, y]) => ({
    text: data.shades[shade].text.match(/\d+/)?.[0] ?? "",
    x: left + across * x,
    y: bottom - up * y,
    bold: true,
    centred: true,
  }))
  /** @type {Label[]} */
  const names = placeLabels(wanted.filter(({ y }) => y > scene.legendHeight), width, scene.height, look.font)
  return { pixels, shapes: [...shapes, ...key.shapes], labels: [...names, ...key.labels] }
}

/**
 * A point's radius: smaller where many are in view, and larger for more cases.
 * @param {Scene} scene
 * @param {number} inView
 */
function sizing(scene, inView) {
  const least = Math.min(4, Math.max(1, 100 / Math.sqrt(inView + 1)))
  const most = Math.max(20, scene.counts[0])
  return (/** @type {number} */ i) => least + 9 * Math.sqrt((scene.counts[i] - 1) / most)
}

/**
 * @param {Scene} scene
 * @param {number[]} points
 * @param {Float32Array} xs
 * @param {Float32Array} ys
 * @param {number} width
 * @param {number} density
 */
function dotted(scene, points, xs, ys, width, density) {
  const image = new ImageData(Math.round(width * density), Math.round(scene.height * density))
  const cells = image.data
  const side = Math.round(density * (points.length > 60000 ? 1.4 : points.length > 20000 ? 2 : 3))
  const colours = scene.data.shades.map(({ colour }) => [1, 3, 5].map(at => parseInt(colour.slice(at, at + 2), 16)))
  for (const i of points) {
    const [red, green, blue] = colours[scene.shade[i]]
    const lit = isLit(scene, i)
    const x = Math.min(Math.floor(xs[i] * density), image.width - side)
    const y = Math.min(Math.floor(ys[i] * density), image.height - side)
    for (let cell = 0; cell < side * side; cell++) {
      const at = 4 * ((y + Math.floor(cell / side)) * image.width + x + (cell % side))
      if (!lit && cells[at + 3]) continue
      cells[at] = red
      cells[at + 1] = green
      cells[at + 2] = blue
      cells[at + 3] = lit ? Math.max(cells[at + 3], 110) + 45 : 40 // denser where points pile up
    }
  }
  return image
}

/**
 * It wraps to the width, and tells the scene how much room it took.
 * @param {Scene} scene
 * @param {number} width
 */
function legend(scene, width) {
  const entries = [{ text: `${scene.data.title}:`, colour: "" }, ...scene.data.shades.filter(shade => shade.listed)]
  /** @type {{shapes: Shape[], labels: Label[]}} */
  const found = { shapes: [], labels: [] }
  let x = 2
  let y = LINE / 2
  ruler.font = `12px ${scene.look.font}`
  for (const { text, colour } of entries) {
    const dot = colour ? 14 : 0
    const length = ruler.measureText(text).width
    if (x + dot + length > width && x > 2) [x, y] = [2, y + LINE]
    if (colour) found.shapes.push({ d: circle(x + 5, y, 5), colour, opacity: 1 })
    found.labels.push({ text, x: x + dot + length / 2, y, small: true })
    x += dot + length + 14
  }
  scene.legendHeight = y + LINE / 2
  return found
}

/** @type {(scene: Scene, point: number) => number} */
const isLit = ({ lit }, point) => (lit ? (lit[point >> 3] >> (point & 7)) & 1 : 1)

/** @type {(x: number, y: number, r: number) => string} */
const circle = (x, y, r) => {
  const [radius, span] = [r.toFixed(1), 2 * Number(r.toFixed(1))]
  return `M${(x - r).toFixed(1)} ${y.toFixed(1)}a${radius} ${radius} 0 1 0 ${span} 0a${radius} ${radius} 0 1 0 ${-span} 0`
}
