// A map of up to 200,000 points on a canvas, with a lasso. Plotly would take seconds over them.
import { drawScene, sceneAsSvg, unpack } from "./cloud_drawing.js"
import { element, mount, theme, tools } from "./frame.js"
import { wheelFactor } from "./pinch.js"

/** @typedef {import("./cloud_drawing.js").Data} Data */
/** @typedef {import("./cloud_drawing.js").Scene} Scene */
/** @typedef {[number, number]} Spot */
/** @typedef {HTMLElement & {send: (event: string, value: unknown) => void}} Box */

const GRID = 65535
const MARGIN = 22
const REACH = 12 // pixels within which a click hits a point
const MOST_CORNERS = 60
const KEYS = "Arrows move, Enter picks the case at the cross, and Space sets a corner of a lasso."
/** @type {Record<string, Spot>} */
const ARROW_KEYS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }

/** @param {unknown} component */
export default component => mount(component, createCloud)

/** @param {Box} box */
function createCloud(box) {
  const canvas = element("canvas", box, {
    className: "e2v-cloud",
    tabIndex: 0,
    role: "application",
    ariaLabel: `Map of cases. ${KEYS}`,
  })
  const tip = element("div", box, { className: "e2v-tip", hidden: true })
  /** @type {Scene} */
  let scene
  let zoom = { scale: 1, x: 0, y: 0 } // x and y are shares of the box, so that they outlast a resize
  let panning = false
  let pending = 0
  /** @type {Map<number, Spot>} */
  const pointers = new Map()
  /** @type {Spot[]} */
  let stroke = []
  /** @type {Spot[]} The corners so far of a lasso by keyboard, on the grid. */
  let corners = []
  let moved = false

  /** Pixels are `left + across * x` and `bottom - up * y`. */
  function frame() {
    const top = scene.legendHeight + MARGIN / 2
    return {
      across: (zoom.scale * (box.clientWidth - 2 * MARGIN)) / GRID,
      up: (zoom.scale * (scene.height - top - MARGIN)) / GRID,
      left: zoom.x * box.clientWidth + zoom.scale * MARGIN,
      bottom: zoom.y * scene.height + zoom.scale * (scene.height - MARGIN),
    }
  }

  /** @type {(spot: Spot) => Spot} */
  const onGrid = ([x, y]) => {
    const { across, up, left, bottom } = frame()
    return [Math.round((x - left) / across), Math.round((bottom - y) / up)]
  }

  /** @type {(event: MouseEvent) => Spot} */
  const spotOf = event => {
    const corner = canvas.getBoundingClientRect()
    return [event.clientX - corner.left, event.clientY - corner.top]
  }

  /** @type {() => Spot} */
  const centre = () => [box.clientWidth / 2, scene.height / 2]

  const measure = () => Object.assign(scene, { look: theme(box), height: box.clientHeight })

  function draw() {
    pending = 0
    measure()
    const begun = corners.length ? [...corners, onGrid(centre())] : stroke.map(onGrid)
    const outline = begun.length ? begun : scene.data.outline
    drawScene(canvas, scene, frame, box.clientWidth, outline)
    canvas.dataset.shown = String([scene.data.picked, scene.lit?.reduce((sum, bits) => sum + bits, 0)])
    box.dataset.drawn = String(Number(box.dataset.drawn ?? 0) + 1)
  }

  const redraw = () => (pending ||= requestAnimationFrame(draw))

  /**
   * @param {Spot} spot
   * @param {number} reach
   */
  function nearest([x, y], reach) {
    const { across, up, left, bottom } = frame()
    let found = -1
    let least = reach ** 2
    for (let point = 0; point < scene.x.length; point++) {
      const gap = (left + across * scene.x[point] - x) ** 2 + (bottom - up * scene.y[point] - y) ** 2
      if (gap < least) [found, least] = [point, gap]
    }
    return found
  }

  /**
   * @param {number} factor
   * @param {Spot} about
   */
  function zoomBy(factor, [x, y]) {
    const scale = Math.min(Math.max(zoom.scale * factor, 0.5), 500)
    const grown = scale / zoom.scale
    const [across, down] = [x / box.clientWidth, y / scene.height]
    zoom = { scale, x: across + (zoom.x - across) * grown, y: down + (zoom.y - down) * grown }
    redraw()
  }

  /** @param {Spot} shift */
  function panBy([x, y]) {
    zoom = { ...zoom, x: zoom.x + x / box.clientWidth, y: zoom.y + y / scene.height }
    redraw()
  }

  /** @param {number} point */
  function hover(point) {
    tip.hidden = point < 0
    if (point < 0) return
    const others = scene.counts[point] - 1
    const twins = others ? ` and ${others.toLocaleString("en")} identical` : ""
    const shade = scene.data.shades[scene.shade[point]].text
    tip.textContent = `Case ${scene.ids()[point]}${twins}\n${scene.data.title}: ${shade}`
  }

  function clear() {
    corners = []
    redraw()
    if (scene.data.outline.length || scene.data.picked !== null) box.send("clear", true)
  }

  canvas.onpointerdown = (/** @type {PointerEvent} */ event) => {
    if (event.button) return
    canvas.setPointerCapture(event.pointerId)
    pointers.set(event.pointerId, spotOf(event))
    moved = pointers.size > 1
    stroke = moved || panning || event.shiftKey ? [] : [spotOf(event)]
  }

  canvas.onpointermove = (/** @type {PointerEvent} */ event) => {
    const now = spotOf(event)
    const before = pointers.get(event.pointerId)
    if (!before) return hover(nearest(now, REACH))
    if (!moved && apart(before, now) < 4) return
    moved = true
    hover(-1)
    pointers.set(event.pointerId, now)
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1]
    if (other) zoomBy(apart(now, other) / (apart(before, other) || 1), other)
    else if (stroke.length) stroke.push(now)
    else panBy([now[0] - before[0], now[1] - before[1]])
    redraw()
  }

  canvas.onpointerup = (/** @type {PointerEvent} */ event) => {
    if (!pointers.delete(event.pointerId)) return
    const point = moved ? -1 : nearest(spotOf(event), REACH)
    if (stroke.length > 2) {
      const every = Math.ceil(stroke.length / MOST_CORNERS)
      const outline = stroke.filter((_, i) => i % every === 0).map(onGrid)
      scene.data = { ...scene.data, outline }
      box.send("lasso", outline)
    } else if (point >= 0) box.send("click", point)
    else if (!moved) clear()
    stroke = []
    redraw()
  }

  canvas.onpointercancel = () => {
    pointers.clear()
    stroke = []
    redraw()
  }

  canvas.onpointerleave = () => hover(-1)

  // A plain wheel must go on scrolling the page. A pinch on a touchpad arrives with Ctrl.
  canvas.onwheel = (/** @type {WheelEvent} */ event) => {
    if (!(event.ctrlKey || event.metaKey)) return
    event.preventDefault()
    zoomBy(1 / wheelFactor(event), spotOf(event))
  }

  canvas.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const arrow = ARROW_KEYS[event.key]
    if (arrow) panBy([30 * arrow[0], 30 * arrow[1]])
    else if (event.key === " ") corners = [...corners, onGrid(centre())].slice(0, MOST_CORNERS)
    else if (event.key === "Enter" && corners.length > 1) box.send("lasso", [...corners.splice(0), onGrid(centre())])
    else if (event.key === "Enter") box.send("click", nearest(centre(), Infinity))
    else return
    event.preventDefault()
  }

  /** @param {KeyboardEvent} event Escape works wherever the focus is, unless a box takes it. */
  const escape = event => {
    const taken = event.target instanceof Element && event.target.closest("input, [role=dialog]")
    if (event.key === "Escape" && box.isConnected && !taken) clear()
  }
  addEventListener("keydown", escape)

  tools(box, {
    Pan(/** @type {MouseEvent} */ event) {
      panning = canvas.classList.toggle("panning")
      const button = /** @type {HTMLElement} */ (event.target)
      button.textContent = panning ? "Lasso" : "Pan"
    },
    "+": () => zoomBy(1 / 0.7, centre()),
    "−": () => zoomBy(0.7, centre()),
    Reset() {
      zoom = { scale: 1, x: 0, y: 0 }
      clear()
    },
  }, KEYS)

  return {
    /** @param {number} point */
    pixel(point) {
      const { across, up, left, bottom } = frame()
      return [left + across * scene.x[point], bottom - up * scene.y[point]]
    },
    /** @param {Data} next */
    update(next) {
      if (next.view !== scene?.data.view) zoom = { scale: 1, x: 0, y: 0 }
      scene = unpack(next, theme(box), box.clientHeight, scene)
      redraw()
    },
    svg: () => sceneAsSvg(measure(), frame, box.clientWidth),
    resize: redraw,
    dispose() {
      cancelAnimationFrame(pending)
      removeEventListener("keydown", escape)
    },
  }
}

/** @type {(a: Spot, b: Spot) => number} */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1])
