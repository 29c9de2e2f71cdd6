// What the mouse, fingers, keys and tools do, in the plane and in the disk alike.
import { tools } from "../frame.js"
import { plus } from "../hyperbolic.js"
import { onPinch, wheelFactor } from "../pinch.js"
import { AT_REST, apart } from "./camera.js"

/** @import { Camera } from "./camera.js" */
/** @import { Canvas } from "./index.js" */
/** @import { Place } from "./scene.js" */

const DRAG_PIXELS = 4
const DOUBLE_TAP_MS = 280
const DOUBLE_TAP_PIXELS = 24
const ZOOM_OUT = 0.7
const LASSOING = "e2v-lassoing"

/** @param {Canvas} canvas */
export function onGestures(canvas) {
  const { area, box } = canvas
  const { pick, lasso } = box.handlers
  /** @type {{ from: Place, camera: Camera, lassos: boolean, dragged?: boolean } | null} */
  let grip = null
  /** @type {{ at: Place, timer: number, pick?: () => unknown } | null} */
  let lastTap = null

  /** @type {(inWindow: Place) => Place} */
  function inArea([x, y]) {
    const { left, top } = area.getBoundingClientRect()
    return [x - left, y - top]
  }

  /** @type {(camera: Camera, from: Place, to: Place) => void} */
  function pan({ carried, fromPixel }, from, to) {
    canvas.moveTo(carried(fromPixel(from), fromPixel(to)))
  }

  function letGo() {
    grip = null
    canvas.endLasso({ keep: false })
  }

  function endTap() {
    clearTimeout(lastTap?.timer)
    lastTap?.pick?.()
    lastTap = null
  }

  /** Taps are counted here, since touch screens send no double-click. @param {Place} at */
  function tap(at) {
    const { scene, camera } = canvas
    const entry = camera.legend.find(({ styles, holds }) => styles && holds(at))
    if (entry) return canvas.toggle(entry)
    const row = canvas.nearest(at)
    canvas.hover(at)
    if (lastTap && apart(at, lastTap.at) < DOUBLE_TAP_PIXELS) {
      lastTap.pick = undefined
      return canvas.centre(row < 0 ? camera.place(at, 0.97) : scene.placeOf(row))
    }
    endTap()
    lastTap = { at, timer: setTimeout(endTap, DOUBLE_TAP_MS) }
    // A pair must outlast travel, so its picks wait to see whether a second tap follows.
    if (scene.pairs) lastTap.pick = () => canvas.pick(row)
    else if (row >= 0) canvas.pick(row)
    else canvas.clear()
  }

  area.onpointerdown = event => {
    const { camera } = canvas
    const from = inArea([event.x, event.y])
    const onLegend = camera.legend.some(({ styles, holds }) => styles && holds(from))
    const besideDisk = camera.curved && !onLegend && apart(from, camera.centre) > camera.unit
    // A finger there scrolls the page.
    if (event.button || !event.isPrimary || (besideDisk && event.pointerType === "touch")) return
    area.setPointerCapture(event.pointerId)
    letGo()
    grip = { from, camera, lassos: box.classList.contains(LASSOING) && !event.shiftKey }
    if (grip.lassos) canvas.addCorner(from)
  }
  area.onpointermove = event => {
    const at = inArea([event.x, event.y])
    if (!grip) return event.pointerType === "touch" || canvas.hover(at)
    grip.dragged ||= apart(at, grip.from) > DRAG_PIXELS
    if (grip.dragged && grip.lassos) canvas.addCorner(at)
    else if (grip.dragged) pan(grip.camera, grip.from, at)
  }
  area.onpointerup = () => {
    if (grip) canvas.endLasso()
    if (grip && !grip.dragged) tap(grip.from)
    grip = null
  }
  area.onpointercancel = letGo
  area.onpointerleave = event => event.pointerType === "mouse" && canvas.hover(null)
  area.addEventListener("touchmove", event => {
    if (grip?.camera.curved && event.cancelable) event.preventDefault()
  }, { passive: false })
  onPinch(area, {
    start: letGo,
    move: (factor, from, to) => canvas.zoom(1 / factor, inArea(from), inArea(to)),
  })
  // A plain wheel must go on scrolling the page. A pinch on a touchpad arrives with Ctrl.
  area.onwheel = event => {
    if (!(event.ctrlKey || event.metaKey)) return
    event.preventDefault()
    canvas.zoom(1 / wheelFactor(event), inArea([event.x, event.y]))
  }

  /** @param {Place} shift */
  function nudge(shift) {
    const { camera } = canvas
    pan(camera, camera.centre, plus(camera.centre, shift))
    canvas.hover(camera.centre)
  }

  /** @type {Record<string, () => unknown>} */
  const keys = {
    ArrowLeft: () => nudge([30, 0]),
    ArrowRight: () => nudge([-30, 0]),
    ArrowUp: () => nudge([0, 30]),
    ArrowDown: () => nudge([0, -30]),
    "+": () => canvas.zoom(1 / ZOOM_OUT),
    "-": () => canvas.zoom(ZOOM_OUT),
    " ": () => lasso && canvas.addCorner(canvas.camera.centre),
    Home: () => canvas.moveTo(AT_REST),
    Escape: () => canvas.clear(),
    Enter() {
      const { centre } = canvas.camera
      if (canvas.corners.length < 2) return canvas.pick(canvas.nearest(centre, Infinity))
      canvas.addCorner(centre)
      canvas.endLasso()
    },
  }
  for (let digit = 1; digit <= 9; digit++) {
    keys[digit] = () => canvas.toggle(canvas.scene.legend.filter(({ styles }) => styles)[digit - 1])
  }
  area.onkeydown = event => {
    if (event.ctrlKey || event.metaKey || event.altKey || !(event.key in keys)) return
    event.preventDefault()
    keys[event.key]()
  }

  const help = ["Arrows move", pick && "Enter picks at the cross", lasso && "Space marks a corner"]
  area.ariaLabel = `${help.filter(Boolean).join(", ")}, Home goes back.`
}

/** The buttons under a canvas, which act on all of its group. @param {Canvas} canvas */
export function offerTools({ box, area, group }) {
  const lassos = box.classList.toggle(LASSOING, Boolean(box.handlers.lasso))
  const zoom = (/** @type {number} */ factor) => () => group.forEach(one => one.zoom(factor))

  /** @param {MouseEvent} event */
  function Pan({ target }) {
    const lassoing = box.classList.toggle(LASSOING)
    if (target instanceof Element) target.textContent = lassoing ? "Pan" : "Lasso"
  }

  function Reset() {
    group[0].clear()
    for (const one of group) one.reset()
  }

  const actions = { ...(lassos && { Pan }), "+": zoom(1 / ZOOM_OUT), "−": zoom(ZOOM_OUT), Reset }
  tools(box, actions, area.ariaLabel ?? "")
}
