// A model of two dimensions on the Train page. It glides from each frame of a run to the next.
import { svgElement, svgText } from "./figure.js"
import { element, mount, theme } from "./frame.js"
import { drawModel, frameBetween } from "./model_drawing.js"

/** @typedef {import("./model_drawing.js").Frame} Frame */
/** @typedef {{ scene: import("./model_drawing.js").Scene, frame: Frame }} Data */

const GLIDE_MS = 400 // a little longer than the wait for a frame, so that the picture never halts

/** @param {unknown} component */
export default component => mount(component, createModel)

/** @param {HTMLElement & { tools: HTMLElement }} box */
function createModel(box) {
  const svg = box.appendChild(svgElement("svg", { class: "e2v-model", role: "img", "aria-label": "The model's states and regions" }))
  const scale = element("label", box.tools, { className: "e2v-switch", title: "The rings are equally far apart in the model. At the true scale, they crowd towards the rim." })
  const trueScale = element("input", scale, { type: "checkbox", oninput: () => glide() })
  scale.append("True scale")
  const sides = new Map()
  /** @type {Data} */
  let data
  /** @type {Frame} */
  let shown
  let fitting = 1
  let animation = 0
  let fingerprint = ""

  function draw() {
    const look = theme(box)
    const size = { width: box.clientWidth, height: box.clientHeight }
    Object.entries({ ...size, style: `background: ${look.paper}` }).forEach(([name, value]) => svg.setAttribute(name, String(value)))
    const { shapes, names } = drawModel(data.scene, shown, { ...size, look, fitting, sides })
    svg.replaceChildren(...shapes, names)
    box.dataset.drawn = String(Number(box.dataset.drawn ?? 0) + 1)
  }

  function glide() {
    const from = { frame: shown, fitting }
    const began = performance.now()
    const step = () => {
      const share = Math.min(1, (performance.now() - began) / GLIDE_MS)
      shown = frameBetween(from.frame, data.frame, share)
      fitting = from.fitting + share * (Number(!trueScale.checked) - from.fitting)
      draw()
      if (share < 1) animation = requestAnimationFrame(step)
    }
    cancelAnimationFrame(animation)
    animation = requestAnimationFrame(step)
  }

  return {
    /** @param {Data} next */
    update(next) {
      const print = JSON.stringify([next, theme(box)])
      if (print === fingerprint) return
      fingerprint = print
      const sameScene = JSON.stringify(next.scene) === JSON.stringify(data?.scene)
      data = next
      scale.hidden = !next.scene.curvature
      if (sameScene) return glide()
      cancelAnimationFrame(animation)
      shown = next.frame
      draw()
    },
    svg() {
      draw()
      return svgText(svg)
    },
    resize: () => shown && draw(),
    dispose: () => cancelAnimationFrame(animation),
  }
}
