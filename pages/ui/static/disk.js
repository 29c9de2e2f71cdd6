// The Poincaré disk. Dragging moves through it by Möbius translations, all in the browser.
import { svgElement, svgText } from "./figure.js"
import { element, mount, theme, tools } from "./frame.js"
import { STILL, arcRadius, between, carrying, chained, circle, distance, moved, norm, scaled, within } from "./hyperbolic.js"
import { labelElement, placeLabels } from "./labels.js"

const GREY = "#8a919c"
const ACCENT = "#d55e00"
const ARROW_KEYS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }
const CENTRE = [0, 0]
const KEY_LINE = 19
const NARROW_PIXELS = 560 // below this, the legend stands above the disk and not beside it
const DOUBLE_TAP_MS = 280
const DOUBLE_TAP_PIXELS = 24
const KEYS = "Arrows move, Enter picks the point at the centre, Escape clears, and Home goes back."
const POPUPS = "[role=dialog], [role=listbox], [role=menu], [data-testid=stPopoverBody]"

export default component => mount(component, createDisk)

function createDisk(box) {
  const svg = box.appendChild(svgElement("svg", { class: "e2v-disk", tabindex: 0, role: "application", "aria-label": `Poincaré disk. ${KEYS}` }))
  const [shapes, labels] = ["", "e2v-labels"].map(name => svg.appendChild(svgElement("g", { class: name })))
  const tip = element("div", box, { className: "e2v-tip", hidden: true })
  const prompt = element("div", box, { className: "e2v-prompt", hidden: true })
  const sides = new Map()
  let data, look, width, height, middle, radius, drawn = [], motion = STILL, hovered = -1, grip, pending, animation, lastTap

  const pixel = ([x, y]) => [width / 2 + x * radius, middle - y * radius]
  const at = z => pixel(z).map(value => value.toFixed(1)).join(" ")
  const pointer = event => {
    const corner = svg.getBoundingClientRect()
    return scaled([event.clientX - corner.left - width / 2, corner.top + middle - event.clientY], 1 / radius)
  }
  const dotSize = i => data.radii[i] * (0.6 + 0.55 * (1 - norm(drawn[i]) ** 2))
  const ring = (z, r) => {
    const [x, y] = pixel(z)
    return `M${(x - r).toFixed(1)} ${y.toFixed(1)}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`
  }
  const geodesic = (p, q) => {
    const r = arcRadius(p, q) * radius
    return Math.abs(r) < 1e5 ? `M${at(p)}A${Math.abs(r)} ${Math.abs(r)} 0 0 ${Number(r > 0)} ${at(q)}` : `M${at(p)}L${at(q)}`
  }
  const arrowhead = (p, q) => {
    const [[x, y], [bx, by]] = [0.62, 0.6].map(share => pixel(between(p, q, share)))
    const wing = turn => [Math.cos, Math.sin].map(f => 7 * f(Math.atan2(by - y, bx - x) + turn))
    return `M${x} ${y}l${wing(0.45)}M${x} ${y}l${wing(-0.45)}`
  }
  const keyColumns = () => (width < NARROW_PIXELS ? 2 : 1)
  const lineage = i => (i < 0 ? [] : [i, ...lineage(data.parents?.[i] ?? -1)])

  function draw() {
    pending = null
    drawn = data.points.map(z => moved(motion, z))
    // One path for each style keeps thousands of points at full frame rate.
    const paths = new Map()
    const put = (d, fill, stroke, thickness = 1, opacity = 1, dashes = "none") => {
      const style = JSON.stringify({ fill, stroke, "stroke-width": thickness, opacity, "stroke-linecap": "round", "stroke-dasharray": dashes })
      paths.set(style, (paths.get(style) ?? "") + d)
    }
    put(ring(CENTRE, radius), look.panel, GREY, 1.5)
    for (let reach = 1; reach <= 6; reach++) {
      const [centre, r] = circle(moved(motion, CENTRE), reach)
      put(ring(centre, r * radius), "none", GREY, 1, 0.3)
    }
    const thickness = share => Math.round(2 + 16 * Math.sqrt(share) * (data.parents ? 1 : 0.3)) / 2
    const marked = hovered < 0 ? data.picked : [...data.picked, hovered]
    const lit = marked.flatMap(lineage)
    for (const [from, to, share] of data.edges) {
      const d = geodesic(drawn[from], drawn[to]) + (data.parents ? "" : arrowhead(drawn[from], drawn[to]))
      put(d, "none", GREY, thickness(share), marked.length ? 0.25 : 0.55)
    }
    for (const [from, to, share] of data.edges) {
      if (lit.includes(to) || (!data.parents && marked.includes(from))) put(geodesic(drawn[from], drawn[to]), "none", ACCENT, thickness(share) + 1)
    }
    const [first, second] = data.picked.map(i => drawn[i])
    if (second) put(geodesic(first, second), "none", look.text, 2.5)
    else if (first) {
      // Half a pair: dashes show that it waits, and what a click would measure.
      put(ring(first, dotSize(data.picked[0]) + 10), "none", look.text, 1.5, 1, "3 4")
      if (hovered >= 0 && hovered !== data.picked[0]) put(geodesic(first, drawn[hovered]), "none", look.text, 1.5, 1, "3 4")
    }
    drawn.forEach((z, i) => {
      if (data.hollow.includes(i)) put(ring(z, dotSize(i)), "none", data.colours[i], 2.5)
      else put(ring(z, dotSize(i)), data.colours[i], "none", 0, drawn.length > 400 ? 0.8 : 1)
    })
    for (const i of data.picked) put(ring(drawn[i], dotSize(i) + 4), "none", look.text, 2)
    const key = data.legend.map(([text, colour], i) => ({ text, colour, x: 8 + (width / 2) * (i % keyColumns()), y: 12 + KEY_LINE * Math.floor(i / keyColumns()) }))
    shapes.replaceChildren(
      ...[...paths].map(([style, d]) => svgElement("path", { ...JSON.parse(style), d })),
      ...key.map(({ colour, x, y }) => svgElement("circle", { cx: x, cy: y, r: 5, fill: colour })),
    )
    drawLabels(key, [...new Set([...data.picked, ...lit, ...Object.keys(data.trunk).map(Number)])])
    box.dataset.drawn = Number(box.dataset.drawn ?? 0) + 1
  }

  function drawLabels(key, important) {
    // Names near the centre, where there is most room, go first. A tree's trunk goes before its twigs.
    const rest = [...data.names.keys()].filter(i => !important.includes(i))
    if (!data.parents) rest.sort((i, j) => norm(drawn[i]) - norm(drawn[j]))
    const wanted = [...(data.names.length ? important : []), ...rest].map(i => {
      const [x, y] = pixel(drawn[i])
      return { x, y, id: i, text: data.names[i], radius: dotSize(i) + 1, bold: important.includes(i), side: data.trunk[i] }
    })
    const legend = key.map(({ text, x, y }) => ({ text, x, y, small: true, side: "middle right" }))
    const placed = placeLabels([...legend, ...wanted], width, height, look.font, sides)
    labels.replaceChildren(...placed.map(label => labelElement(label, { ...look, paper: label.small ? look.paper : look.panel })))
  }

  const redraw = () => (pending ??= requestAnimationFrame(draw))

  function move(from, to, base = motion) {
    const next = chained(base, carrying(from, to))
    if (distance(moved(next, CENTRE), CENTRE) < 14) motion = next // any further and rounding would show
    redraw()
  }

  function glide(z) {
    const [base, began] = [motion, performance.now()]
    const step = () => {
      const share = Math.min(1, (performance.now() - began) / 550)
      move(z, between(z, CENTRE, share * share * (3 - 2 * share)), base)
      if (share < 1) animation = requestAnimationFrame(step)
    }
    cancelAnimationFrame(animation)
    step()
  }

  function nearest(z, reach = 14) {
    const gaps = drawn.map(point => Math.hypot(point[0] - z[0], point[1] - z[1]) * radius)
    const least = Math.min(...gaps)
    return least <= reach ? gaps.indexOf(least) : -1
  }

  function hover(i) {
    if (i === hovered) return
    hovered = i
    tip.hidden = i < 0
    tip.textContent = data.hover[i] ?? ""
    redraw()
  }

  function home() {
    cancelAnimationFrame(animation)
    motion = STILL
    redraw()
  }

  function forgetTap() {
    clearTimeout(lastTap?.timer)
    lastTap = null
  }

  function sendTap() {
    if (lastTap?.point >= 0) box.send("click", lastTap.point)
    forgetTap()
  }

  function clearPicks() {
    forgetTap()
    hover(-1)
    if (data.picked.length) box.send("clear", true)
  }

  // A pick by search leaves the keyboard elsewhere on the page. An open list or menu has first claim.
  function onEscape(event) {
    if (event.key === "Escape" && box.isConnected && !document.querySelector(POPUPS)) clearPicks()
  }
  document.addEventListener("keydown", onEscape, { capture: true })

  // Only one finger within the circle travels. The browser scrolls and zooms the page with any others.
  svg.addEventListener("touchmove", event => grip && event.cancelable && event.preventDefault(), { passive: false })

  svg.onpointerdown = event => {
    grip = null
    if (!event.isPrimary || norm(pointer(event)) > 1) return
    cancelAnimationFrame(animation)
    svg.setPointerCapture(event.pointerId)
    grip = { from: within(pointer(event), 0.97), base: motion, x: event.clientX, y: event.clientY }
  }
  svg.onpointermove = event => {
    if (!grip) return event.pointerType === "touch" || hover(nearest(pointer(event)))
    grip.dragged ||= Math.hypot(event.clientX - grip.x, event.clientY - grip.y) > 4
    if (grip.dragged) move(grip.from, within(pointer(event), 0.97), grip.base)
  }
  svg.onpointerup = event => {
    const tapped = grip && !grip.dragged
    grip = null
    if (!tapped) return
    // Taps are counted here, since touch screens send no double-click.
    const i = nearest(pointer(event))
    hover(i)
    if (lastTap && Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < DOUBLE_TAP_PIXELS) {
      forgetTap()
      glide(drawn[i] ?? within(pointer(event), 0.97))
    } else {
      sendTap()
      lastTap = { point: i, x: event.clientX, y: event.clientY, timer: setTimeout(sendTap, DOUBLE_TAP_MS) }
    }
  }
  svg.onpointercancel = () => (grip = null)
  svg.onpointerleave = event => event.pointerType === "mouse" && hover(-1)
  svg.onkeydown = event => {
    if (event.key in ARROW_KEYS) move(CENTRE, scaled(ARROW_KEYS[event.key], 0.08))
    else if (event.key === "Enter") box.send("click", nearest(CENTRE, Infinity))
    else if (event.key === "Home") home()
    else return
    event.preventDefault()
  }

  function reset() {
    clearPicks()
    home()
  }

  tools(box, { Reset: reset }, KEYS)

  function resize() {
    width = box.clientWidth
    height = box.clientHeight
    const top = keyColumns() > 1 ? KEY_LINE * Math.ceil(data.legend.length / keyColumns()) : 0
    middle = (top + height) / 2
    radius = Math.max(20, Math.min(width, height - top) / 2 - 6)
    look = theme(box)
    Object.entries({ width, height, style: `background: ${look.paper}` }).forEach(pair => svg.setAttribute(...pair))
    redraw()
  }

  return {
    drawn: () => drawn,
    pixel,
    resize,
    svg() {
      resize()
      draw()
      return svgText(svg)
    },
    update(next) {
      const sought = next.view === data?.view && next.sought !== data.sought && next.sought !== null
      if (next.view !== data?.view) [motion, hovered, tip.hidden] = [STILL, -1, true]
      data = next
      prompt.textContent = data.prompt
      prompt.hidden = !data.prompt
      resize()
      if (sought) glide(moved(motion, data.points[data.sought]))
    },
    dispose() {
      for (const id of [pending, animation]) cancelAnimationFrame(id)
      forgetTap()
      document.removeEventListener("keydown", onEscape, { capture: true })
    },
  }
}
