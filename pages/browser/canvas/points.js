// Points: one path for each style, or pixels where they are a crowd.
import { svgElement } from "../figure.js"

/** @import { Camera } from "./camera.js" */
/** @import { Place, Scene } from "./scene.js" */

const MOST_AS_CIRCLES = 6000
const MOST_OUTLINED = 1500

/** @type {(place: Place) => string} */
export const spelled = ([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`

/** @type {(centre: Place, radius: number) => string} */
export function circle([x, y], radius) {
  const r = Math.round(10 * radius) / 10
  return `M${spelled([x - r, y])}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`
}

/** @type {(centre: Place, radius: number, part: number, parts: number) => string} */
function slice([x, y], radius, part, parts) {
  if (parts === 1) return circle([x, y], radius)
  const angles = [part, part + 1].map(end => (2 * Math.PI * end) / parts)
  const [from, to] = angles.map(a => spelled([x + radius * Math.sin(a), y - radius * Math.cos(a)]))
  return `M${spelled([x, y])}L${from}A${radius} ${radius} 0 0 1 ${to}Z`
}

/**
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {string} paper
 * @param {boolean} standalone Whether it goes into a file, which cannot hold a <canvas>.
 */
export function drawPoints(scene, camera, paper, standalone) {
  const xs = new Float32Array(scene.x.length)
  const ys = new Float32Array(scene.x.length)
  /** @type {number[]} */
  const inView = []
  for (let row = 0; row < xs.length; row++) {
    const pixel = camera.pixel([scene.x[row], scene.y[row]])
    const x = (xs[row] = pixel[0])
    const y = (ys[row] = pixel[1])
    if (scene.hidden.has(scene.style[row])) continue
    if (x >= 0 && x < camera.width && y >= camera.top && y < camera.foot) inView.push(row)
  }
  // The more points there are in view, the smaller each is.
  const shrink = scene.lines ? 0 : 4 - Math.min(4, Math.max(1, 100 / Math.sqrt(inView.length)))
  /** @type {(row: number) => number} */
  const radiusOf = row =>
    Math.max(1, scene.radius[row] - shrink) * camera.dotScale([xs[row], ys[row]])
  const crowded = inView.length > MOST_AS_CIRCLES
  const dots = crowded ? [crowd(scene, camera, inView, xs, ys, standalone)] : []

  const groups = scene.styles.map(style => ({ ...style, rows: /** @type {number[]} */ ([]) }))
  for (const row of inView) {
    if (!crowded || scene.radius[row] - shrink > 2.5) groups[scene.style[row]].rows.push(row)
  }
  groups.sort((a, b) => Number(!a.faint) - Number(!b.faint))
  const edge = inView.length > MOST_OUTLINED ? {} : { stroke: paper, "stroke-width": 0.6 }
  for (const { colours, faint, hollow, rows } of groups.filter(({ rows }) => rows.length)) {
    const opacity = faint ? 0.16 : inView.length > 400 ? 0.8 : 1
    for (const [part, fill] of colours.entries()) {
      const d = rows.map(row => slice([xs[row], ys[row]], radiusOf(row), part, colours.length))
      const paint = hollow ? { fill: "none", stroke: fill, "stroke-width": 2.5 } : { fill, ...edge }
      dots.push(svgElement("path", { d: d.join(""), opacity, ...paint }))
    }
  }
  return { dots, radiusOf }
}

/**
 * @type {(scene: Scene, camera: Camera, rows: number[], xs: Float32Array, ys: Float32Array,
 *   standalone: boolean) => SVGElement}
 */
function crowd(scene, { width, height }, rows, xs, ys, standalone) {
  const density = standalone ? 3 : devicePixelRatio
  const image = new ImageData(Math.round(width * density), Math.round(height * density))
  const cells = image.data
  const side = Math.round(density * (rows.length > 60000 ? 1.4 : rows.length > 20000 ? 2 : 3))
  const inks = scene.styles.map(({ colours: [hex] }) => parseInt(hex.slice(1, 7), 16))
  for (const row of rows) {
    const ink = inks[scene.style[row]]
    const { faint } = scene.styles[scene.style[row]]
    const x = Math.min(Math.floor(xs[row] * density), image.width - side)
    const y = Math.min(Math.floor(ys[row] * density), image.height - side)
    for (let cell = 0; cell < side * side; cell++) {
      const at = 4 * ((y + Math.floor(cell / side)) * image.width + x + (cell % side))
      if (faint && cells[at + 3]) continue
      cells[at] = ink >> 16
      cells[at + 1] = (ink >> 8) & 255
      cells[at + 2] = ink & 255
      cells[at + 3] = faint ? 40 : Math.max(cells[at + 3], 110) + 45 // denser where points pile up
    }
  }
  const canvas = document.createElement("canvas")
  Object.assign(canvas, { width: image.width, height: image.height })
  canvas.getContext("2d")?.putImageData(image, 0, 0)
  if (standalone) return svgElement("image", { width, height, href: canvas.toDataURL() })
  return svgElement("foreignObject", { width, height }, [canvas])
}
