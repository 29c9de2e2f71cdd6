// A Plotly chart that updates in place, glides between frames and places its own labels.
// @ts-nocheck: this has no types, though scripts that are checked import it.
import { CHART_KEYS, onKeys } from "./chart_keys.js"
import { svgElement, svgText } from "./figure.js"
import { element, isPosing, picture, theme, tools } from "./frame.js"
import { labelElement, placeLabels, widthOf } from "./labels.js"
import { onPinch, wheelFactor } from "./pinch.js"

const GLIDE_MS = 260
const STILL = matchMedia("(prefers-reduced-motion: reduce)")
const CLICK_PIXELS = 4
const PAN_PIXELS = 40
const TURN_RADIANS = 0.15
const ROW_NAME_GAP = 22 // a little more than Plotly leaves

if (!window.Plotly) await new Promise((onload, onerror) =>
  element("script", document.head, { src: new URL("plotly.min.js", import.meta.url), onload, onerror }))

export default picture(createChart)

function template(look) {
  const grid = "rgba(138,145,156,0.18)"
  const axis = { gridcolor: grid, zeroline: false, automargin: true, title: { standoff: 6, font: { size: 13 } } }
  return {
    layout: {
      font: { family: look.font, color: look.text, size: 13 },
      paper_bgcolor: look.paper, plot_bgcolor: "rgba(0,0,0,0)",
      margin: { l: 4, r: 8, t: 6, b: 4 },
      xaxis: axis, yaxis: axis, hovermode: "closest",
      legend: { bgcolor: "rgba(0,0,0,0)", font: { size: 12 }, tracegroupgap: 0 },
      hoverlabel: { bgcolor: look.panel, bordercolor: grid, align: "left", font: { color: look.text, family: look.font } },
    },
  }
}

/** What draws a 3D chart. Only it knows where the camera is: the layout hears of some moves, late. */
const sceneOf = plot => plot._fullLayout?.scene?._scene

const groupOf = trace => trace.legendgroup || trace.name
const isHidden = trace => trace.visible === "legendonly"

/** The labels, less those of points that the legend has hidden. */
function labelsOnShow(labels, traces) {
  const hidden = traces.filter(isHidden)
  if (!hidden.length) return labels
  const placesOf = ({ x = [], y = [], z }) => x.map((_, i) => String(z ? [x[i], y[i], z[i]] : [x[i], y[i]]))
  const gone = new Set(hidden.flatMap(placesOf))
  const left = new Set(traces.filter(trace => groupOf(trace) && !isHidden(trace)).flatMap(placesOf))
  return labels.filter(({ at }) => !gone.has(String(at)) || left.has(String(at)))
}

/** A page may say once what several charts share. A figure has its own legend and axis titles. */
function standAlone(traces, layout) {
  for (const trace of traces) trace.showlegend ??= Boolean(trace.name)
  layout.showlegend = traces.some(trace => trace.showlegend)
  if (layout.meta?.across) layout.xaxis = { ...layout.xaxis, visible: true, automargin: true, title: { text: layout.meta.across } }
}

/** Plotly would find the margin that the names of rows need by drawing the whole chart twice. */
function makeRoomForRows(layout) {
  const { ticktext, title } = layout.yaxis ?? {}
  if (!ticktext || title?.text) return
  const { family, size } = layout.template.layout.font
  const widest = Math.max(0, ...ticktext.map(text => widthOf(text, `${size}px ${family}`)))
  layout.margin = { l: Math.min(Math.ceil(widest) + ROW_NAME_GAP, layout.width / 2), ...layout.margin }
}

/** Data coordinates to pixels within the plotting area. */
function projector(plot) {
  const { xaxis, yaxis, scene, _size: size } = plot._fullLayout
  if (!scene) return ([x, y]) => [xaxis.d2p(x), yaxis.d2p(y)]
  const { glplot, dataScale } = scene._scene
  const { model, view, projection } = glplot.cameraParams
  const apply = (v, m) => [0, 1, 2, 3].map(row => v.reduce((sum, value, column) => sum + m[4 * column + row] * value, 0))
  return at => {
    const [x, y, , w] = [model, view, projection].reduce(apply, [...at.map((v, i) => v * dataScale[i]), 1])
    return w > 0 ? [(size.w * (1 + x / w)) / 2, (size.h * (1 - y / w)) / 2] : [-1, -1]
  }
}

function createChart(box) {
  const plot = element("div", box, { className: "plot" })
  const overlay = box.appendChild(svgElement("svg", { class: "e2v-labels" }))
  const sides = new Map()
  let data, shown, drawnFor, fingerprint, animation, listening, press
  let zoomed = {} // axis ranges that the user chose

  /** A chart that cannot be read below some width scrolls sideways instead. */
  const extent = () => ({
    width: Math.max(box.clientWidth, data.layout.meta?.leastWidth ?? 0),
    height: box.offsetHeight,
  })

  const setting = () => JSON.stringify([extent(), isPosing(box)])

  function drawLabels() {
    if (!plot._fullLayout || !shown) return
    const { l, t, w, h } = plot._fullLayout._size
    const project = projector(plot)
    const look = theme(box)
    const labels = labelsOnShow(shown.labels, plot.data).map(label => {
      const [x, y] = project(label.at)
      return { ...label, x, y, otherwise: label.otherwise?.map(project) }
    })
    const placed = placeLabels(labels, w, h, look.font, sides)
    overlay.replaceChildren(...placed.map(label => labelElement({ ...label, x: label.x + l, y: label.y + t }, look)))
  }

  async function draw(frame) {
    shown = frame
    const layout = { ...structuredClone(data.layout), template: template(theme(box)), ...extent() }
    box.style.overflowX = layout.width > box.clientWidth ? "auto" : ""
    for (const [axis, range] of Object.entries(zoomed)) layout[axis] = { ...layout[axis], range: [...range], autorange: false }
    const sameView = plot.layout?.uirevision === layout.uirevision
    if (sameView && layout.scene && sceneOf(plot)) layout.scene.camera = sceneOf(plot).getCamera()
    // Plotly would remember hidden traces by their place in the list, which a pick or a colouring changes.
    layout.legend = { ...layout.legend, uirevision: false }
    const hidden = new Set(sameView ? plot.data.filter(isHidden).map(groupOf).filter(Boolean) : [])
    const traces = frame.traces.map(trace => ({ ...trace, ...(hidden.has(groupOf(trace)) && { visible: "legendonly" }) }))
    if (isPosing(box)) standAlone(traces, layout)
    makeRoomForRows(layout)
    drawnFor = setting()
    await Plotly.react(plot, traces, layout, { displayModeBar: false, scrollZoom: false, showTips: false, doubleClick: false })
    if (!listening) listen()
    drawLabels()
    if (sceneOf(plot)) labelEachFrame(sceneOf(plot))
    box.dataset.drawn = Number(box.dataset.drawn ?? 0) + 1
  }

  /** The camera eases to where it was sent, and no event tells of the frames on the way. */
  function labelEachFrame(scene) {
    scene.render = () => {
      Object.getPrototypeOf(scene).render.call(scene)
      drawLabels()
    }
  }

  function listen() {
    listening = true
    plot.on("plotly_relayout", change => {
      for (const axis of ["xaxis", "yaxis"]) {
        if (`${axis}.range[0]` in change) zoomed[axis] = [...plot._fullLayout[axis].range]
      }
      requestAnimationFrame(drawLabels)
    })
    plot.on("plotly_doubleclick", () => setTimeout(reset))
    plot.on("plotly_relayouting", drawLabels)
    plot.on("plotly_restyle", drawLabels)
    plot.on("plotly_click", ({ points }) => sceneOf(plot) || pick(points))
  }

  function pick(points) {
    const hit = points.find(point => point.customdata !== undefined)
    if (hit) box.send("click", hit.customdata)
  }

  // In 3D, Plotly calls it a click whenever it draws a frame with a button down, or after a touch.
  plot.addEventListener("pointerdown", event => (press = event), { capture: true })
  plot.addEventListener("click", event => {
    const scene = sceneOf(plot)
    if (event.target !== scene?.glplot.canvas) return
    if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > CLICK_PIXELS) return
    scene.render() // finds the point under the pointer
    pick(scene.oldEventData?.points ?? [])
  })

  function reset() {
    zoomed = {}
    listening = false
    Plotly.purge(plot)
    draw(shown)
  }

  // Over a flat chart, a plain wheel must go on scrolling the page. A pinch on a trackpad arrives as a wheel with Ctrl.
  // Plotly's own zoom in 3D goes by the time since its last frame, so some notches would do nothing.
  box.addEventListener("wheel", event => {
    if (!(event.ctrlKey || event.metaKey || sceneOf(plot))) return
    event.preventDefault()
    zoom(wheelFactor(event), [event.clientX, event.clientY])
  }, { passive: false })

  onPinch(plot, { start: endDrag, move: zoom })

  /** Plotly took the first finger for a drag. Keep what that moved, and let it make no click. */
  function endDrag() {
    plot._dragging = plot._dragged
    document.dispatchEvent(new MouseEvent("mouseup"))
  }

  /** What lay at `from` on the screen ends at `to`. Without them, and in 3D, the middle stays. */
  function zoom(factor, from, to = from) {
    if (sceneOf(plot)) {
      const { camera } = sceneOf(plot)
      const { eye, center } = sceneOf(plot).getCamera()
      return camera.lookAt([..."xyz"].map(axis => center[axis] + (eye[axis] - center[axis]) * factor))
    }
    const corner = plot.getBoundingClientRect()
    const change = {}
    for (const [side, name] of ["xaxis", "yaxis"].entries()) {
      const axis = plot._fullLayout[name]
      const range = axis.range.map(axis.r2l)
      const origin = [corner.left, corner.top][side] + axis._offset
      const valueAt = place => (place ? axis.p2l(place[side] - origin) : (range[0] + range[1]) / 2)
      range.forEach((end, i) => (change[`${name}.range[${i}]`] = axis.l2r(valueAt(from) + (end - valueAt(to)) * factor)))
    }
    Plotly.relayout(plot, change)
  }

  function glide(from, to) {
    const began = performance.now()
    const step = now => {
      const share = Math.min(1, Math.max(0, (now - began) / GLIDE_MS))
      const mix = (a, b) => b.map((value, i) => a[i] + (value - a[i]) * share)
      draw({
        traces: to.traces.map((t, i) => ({ ...t, x: mix(from.traces[i].x, t.x), y: mix(from.traces[i].y, t.y) })),
        labels: to.labels.map((label, i) => ({ ...label, at: mix(from.labels[i].at, label.at) })),
      })
      if (share < 1) animation = setTimeout(() => step(performance.now()), 30)
    }
    step(began + 30)
  }

  async function svg() {
    await draw(shown)
    sceneOf(plot)?.saveLayout(plot.layout) // the image is drawn afresh from the layout
    const url = await Plotly.toImage(plot, { format: "svg", ...extent() })
    const labels = [...overlay.children].map(svgText).join("")
    return decodeURIComponent(url.slice(url.indexOf(",") + 1)).replace(/<\/svg>$/, () => `${labels}</svg>`)
  }

  /** An arrow key pans a flat chart, and turns one in 3D. */
  function move([right, down]) {
    if (!sceneOf(plot)) return zoom(1, [PAN_PIXELS * right, PAN_PIXELS * down], [0, 0])
    sceneOf(plot).camera.rotate(TURN_RADIANS * right, TURN_RADIANS * down, 0)
  }

  onKeys(plot, { picking: () => Boolean(box.handlers.click), pick: value => box.send("click", value), move })
  tools(box, { "+": () => zoom(0.7), "−": () => zoom(1 / 0.7), Reset: reset }, CHART_KEYS)

  return {
    plot,
    svg,
    pixel: at => projector(plot)(at).map((value, i) => value + plot._fullLayout._size["lt"[i]]),
    update(next) {
      const print = JSON.stringify([next, theme(box)])
      if (print === fingerprint) return
      fingerprint = print
      if (next.layout.uirevision !== data?.layout.uirevision) zoomed = {}
      data = next
      plot.ariaLabel = data.heading
      box.frame.classList.toggle("e2v-fixed", Boolean(data.layout.xaxis?.fixedrange && data.layout.yaxis?.fixedrange))
      clearTimeout(animation)
      const shape = frame => String([frame.labels.length, frame.traces.map(trace => trace.x?.length)])
      if (next.glide && !STILL.matches && shown && shape(shown) === shape(next)) glide(shown, next)
      else draw(next)
    },
    resize: () => shown && setting() !== drawnFor && draw(shown),
    dispose() {
      clearTimeout(animation)
      shown = null
      Plotly.purge(plot)
    },
  }
}
