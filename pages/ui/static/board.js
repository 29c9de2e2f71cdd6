// A drawing board for the lessons: a scene of 1000 × 400 that is redrawn whenever the hand moves.
// @ts-nocheck: this has no types, though scripts that are checked import it.
import { element, mount, pictureDownloads, svgElement, theme, tools } from "./frame.js"

export const [BLUE, ORANGE, GREEN, PINK, RED, GREY] = ["#2878DE", "#E69F00", "#009E73", "#DD8FC0", "#D55E00", "#8A919C"]
export const steps = (count, make) => Array.from({ length: count }, (_, i) => make(i))
export const along = (make, count = 24) => steps(count + 1, i => make(i / count))

/** Coordinates with y upward, whose origin is at [x, y] of the scene and whose unit is `unit` long. */
export const plane = (x, y, unit) => ({
  to: p => [x + p[0] * unit, y - p[1] * unit],
  from: p => [(p[0] - x) / unit, (y - p[1]) / unit],
})

/** `plane(x, y, unit)`, zoomed out as far as it takes to keep these points within [left, top, right, bottom]. */
export function fitted(x, y, unit, points, [left, top, right, bottom]) {
  const limits = points.flatMap(([u, v]) => [(u > 0 ? right - x : left - x) / u, (v > 0 ? y - top : y - bottom) / v])
  return plane(x, y, Math.min(unit, ...limits.map(Math.abs)))
}

/** `setUp(board)` adds controls and gives `draw(data)`, which draws and gives the numbers that it shows. */
export const scene = setUp => component => mount(component, box => {
  const svg = box.appendChild(svgElement("svg", { class: "e2v-board", viewBox: "0 0 1000 400", width: 1000, height: 400 }))
  const [layer, grips] = [0, 1].map(() => svg.appendChild(svgElement("g")))
  const controls = element("div", box, { className: "e2v-controls" })
  const handles = new Map()
  let data, look, numbers, draw, playing
  const put = (tag, attributes) => layer.appendChild(svgElement(tag, attributes))
  const pointer = event => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse())
    return [x, y]
  }

  function redraw() {
    look = theme(box)
    layer.replaceChildren()
    put("rect", { width: 1000, height: 400, fill: look.paper })
    numbers = draw(data)
    box.dataset.drawn = Number(box.dataset.drawn ?? 0) + 1
  }

  /** A shape that outlives redrawing, so that it keeps the pointer and the focus. */
  function grip(name, tag, attributes, onMove, at) {
    if (!handles.has(name)) handles.set(name, grips.appendChild(svgElement(tag, { "data-handle": name, "aria-label": name, tabindex: 0 })))
    const shape = handles.get(name)
    Object.entries(attributes).forEach(pair => shape.setAttribute(...pair))
    shape.onpointerdown = event => (shape.setPointerCapture(event.pointerId), onMove(pointer(event), true), redraw())
    shape.onpointermove = event => shape.hasPointerCapture(event.pointerId) && (onMove(pointer(event), false), redraw())
    shape.onkeydown = event => {
      const nudge = { ArrowLeft: [-6, 0], ArrowRight: [6, 0], ArrowUp: [0, -6], ArrowDown: [0, 6] }[event.key]
      if (!nudge || !at) return
      event.preventDefault()
      onMove([at[0] + nudge[0], at[1] + nudge[1]])
      redraw()
    }
  }

  const board = {
    group: (left = 0) => put("g", { transform: `translate(${left} 0)` }),
    look: () => look,
    line: (points, colour, width = 3, dash = "") => put("polyline", {
      points: points.join(" "), fill: "none", stroke: colour, "stroke-width": width, "stroke-dasharray": dash,
      "stroke-linecap": "round", "stroke-linejoin": "round",
    }),
    arrow(points, colour, width = 4, dash = "", head = 22) {
      board.line(points, colour, width, dash)
      const [[fromX, fromY], [x, y]] = points.slice(-2)
      const back = Math.atan2(fromY - y, fromX - x)
      const wing = turn => [x + head * Math.cos(back + turn), y + head * Math.sin(back + turn)]
      put("polygon", { points: [wing(0.35), [x, y], wing(-0.35)].join(" "), fill: colour })
    },
    dot: ([cx, cy], r, fill) => put("circle", { cx, cy, r, fill: fill ?? look.text }),
    ring: ([cx, cy], r, stroke) => put("circle", { cx, cy, r, fill: "none", stroke: stroke ?? look.text, "stroke-width": 3 }),
    disk: ([cx, cy], r) => put("circle", { cx, cy, r, fill: look.panel, stroke: GREY }),
    bar: (x, y, width, height, fill) => put("rect", { x, y, width, height, fill, rx: 3 }),
    text(words, [x, y], { colour, size = 18, anchor = "middle", bold } = {}) {
      put("text", {
        x, y: Math.min(Math.max(y, 14), 386), dy: "0.35em", fill: colour ?? look.text, "font-size": size, "font-family": look.font, "text-anchor": anchor,
        "font-weight": bold ? 600 : 400, stroke: look.paper, "stroke-width": 4, "paint-order": "stroke", "stroke-linejoin": "round",
      }).textContent = words
    },
    handle: (name, at, colour, onMove) =>
      grip(name, "circle", { cx: at[0], cy: at[1], r: 13, fill: colour, "fill-opacity": 0.3, stroke: colour, "stroke-width": 2 }, onMove, at),
    pad: (name, x, y, width, height, onMove) => grip(name, "rect", { x, y, width, height, fill: "transparent" }, onMove),
    slider(label, min, max, step, value) {
      const input = element("input", element("label", controls, { textContent: label }), { type: "range", min, max, step, value, oninput: redraw })
      return () => Number(input.value)
    },
    /** A slider from 0, with a button that runs it to its end in so many seconds. */
    player(label, max, seconds) {
      const button = element("button", controls, { textContent: "Play" })
      const caption = element("label", controls, { textContent: label })
      const input = element("input", caption, { type: "range", min: 0, max, step: "any", value: 0 })
      const count = element("output", caption, { textContent: 0 })
      const show = () => ((count.textContent = Math.floor(input.value)), redraw())
      const stop = () => (cancelAnimationFrame(playing), (button.textContent = "Play"))
      input.oninput = () => (stop(), show())
      button.onclick = () => {
        if (button.textContent === "Pause") return stop()
        button.textContent = "Pause"
        const [from, began] = [input.value % max, performance.now()]
        const step = () => {
          input.value = from + (max * (performance.now() - began)) / (1000 * seconds)
          show()
          if (input.value < max) playing = requestAnimationFrame(step)
          else stop()
        }
        step()
      }
      return () => Number(input.value)
    },
    tick(label) {
      const input = element("input", element("label", controls, { textContent: label }), { type: "checkbox", oninput: redraw })
      return () => input.checked
    },
    button: (label, act) => element("button", controls, { textContent: label, onclick: () => (act(), redraw()) }),
  }

  function begin() {
    cancelAnimationFrame(playing)
    handles.clear()
    for (const part of [grips, controls]) part.replaceChildren()
    draw = setUp(board)
    board.button("Reset", () => (begin(), controls.lastChild.focus()))
  }

  begin()
  const csv = () => ["measure,value", ...Object.entries(numbers).map(pair => pair.join(","))].join("\r\n")
  tools(box, pictureDownloads(() => ({ name: data.name, csv: csv() }), () => new XMLSerializer().serializeToString(svg)))
  return {
    numbers: () => numbers,
    update: next => ((data = next), redraw()),
    resize() {},
    dispose: () => cancelAnimationFrame(playing),
  }
})
