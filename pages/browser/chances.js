// Bars for the chances of events, by one prediction or two. Its handler is `click(event)`.
import { svgElement, svgText } from "./figure.js"
import { isPosing, picture, theme } from "./frame.js"
import { widthOf } from "./labels.js"
import { percent, readable, short } from "./phrases.js"

/** @import { Box, Look } from "./frame.js" */
/** @typedef {{ event: string, shares: number[], came?: boolean, wait?: string }} Row */
/** @typedef {{ series: string[], rows: Row[] }} Data Each row has a share for each series. */
/** @typedef {ReturnType<typeof layOut>} Layout */

const COLOURS = ["#2878DE", "#E69F00"]
const GREEN = "#009E73"
const GREY = "#8a919c"
const CAME = "came next"
const WAITS = "Usual wait"
const FONT_SIZE = 14
const LINE = 24 // of the legend, and of the axis in a download
const GAP = 8
const TALLEST_ROW = 80
const FEWEST_LETTERS = 12
const ENDS = { "text-anchor": "end" }
const STRESSED = { fill: GREEN, "font-size": 12, "font-weight": 600 }

export default picture(box => {
  /** @type {Data} */
  let data
  let shown = ""

  function draw() {
    const print = JSON.stringify([data, theme(box), box.clientWidth, box.clientHeight, !box.handlers.click])
    if (!box.clientWidth || print === shown) return
    shown = print
    // A click brings new rows, and the keyboard stays at its place among them.
    const buttons = () => /** @type {SVGElement[]} */ ([...box.querySelectorAll("[role=button]")])
    const place = buttons().findIndex(button => button === document.activeElement)
    box.replaceChildren(drawing(box, data))
    buttons()[Math.min(place, data.rows.length - 1)]?.focus({ preventScroll: true })
    box.dataset.drawn = String(Number(box.dataset.drawn ?? 0) + 1)
  }

  return {
    update(next) {
      data = next
      draw()
    },
    resize: draw,
    svg: () => svgText(drawing(box, data)),
  }
})

/** @type {(box: Box, data: Data) => SVGElement} */
function drawing(box, data) {
  const look = theme(box)
  const layout = layOut(data, box, look)
  const { width, height, top, rowHeight } = layout
  const rows = data.rows.map((row, place) => {
    const drawn = drawRow(row, top + place * rowHeight, layout)
    return box.handlers.click && !isPosing(box) ? asButton(drawn, row.event, box) : drawn
  })
  const paint = { fill: look.text, "font-family": look.font, "font-size": FONT_SIZE }
  return svgElement("svg", { class: "e2v-chances", width, height, ...paint }, [
    ...headings(data, layout),
    ...rows,
    ...(isPosing(box) ? axis(layout) : []),
  ])
}

/**
 * From left to right: the names, the bars with their shares, and the waits.
 * @param {Data} data
 * @param {Box} box
 * @param {Look} look
 */
function layOut({ series, rows }, box, look) {
  const { clientWidth: width, clientHeight: height } = box
  /** @type {(...texts: string[]) => number} */
  const widest = (...texts) => Math.max(0, ...texts.map(text => widthOf(text, `${FONT_SIZE}px ${look.font}`)))
  /** @param {string} event */
  function nameOf(event) {
    let letters = 40
    while (letters > FEWEST_LETTERS && widest(short(event, letters)) > 0.35 * width) letters--
    return readable(short(event, letters))
  }
  const waits = rows.flatMap(({ wait }) => wait ?? [])
  const left = widest(...rows.flatMap(({ event, came }) => [nameOf(event), came ? CAME : ""])) + 2 * GAP
  const right = width - (waits.length ? widest(WAITS, ...waits) + 2 * GAP : 0)
  const most = Math.max(0.01, ...rows.flatMap(({ shares }) => shares))
  const unit = Math.max(1, right - left - GAP - widest(percent(most))) / most
  const top = series.length > 1 || waits.length ? LINE : 0
  const rowHeight = Math.min(TALLEST_ROW, (height - top - (isPosing(box) ? 2 * LINE : 0)) / rows.length)
  const foot = top + rows.length * rowHeight
  return { width, height, left, right, top, foot, rowHeight, unit, nameOf, widest }
}

/** @type {(content: string, x: number, y: number, more?: object) => SVGElement} */
function text(content, x, y, more) {
  const made = svgElement("text", { x, y, dy: "0.35em", ...more })
  made.textContent = content
  return made
}

/** The legend, and the title of the waits. @type {(data: Data, layout: Layout) => SVGElement[]} */
function headings({ series }, { width, left, right, widest }) {
  const y = LINE / 2 - 2
  const names = series.length > 1 ? series.map(readable) : []
  const lengths = names.map(name => widest(name) + 4 * GAP)
  let x = Math.max(0, Math.min(left, right - lengths.reduce((a, b) => a + b, -GAP)))
  const legend = names.flatMap((name, i) => {
    const key = svgElement("rect", { x, y: y - 6, width: 12, height: 12, rx: 2, fill: COLOURS[i] })
    const entry = [key, text(name, x + 2 * GAP, y)]
    x += lengths[i]
    return entry
  })
  const waits = text(WAITS, width - GAP / 2, y, { ...ENDS, "font-weight": 600 })
  return right < width ? [...legend, waits] : legend
}

/** @type {(row: Row, y: number, layout: Layout) => SVGElement} */
function drawRow({ event, shares, came, wait }, y, { width, left, rowHeight, unit, nameOf }) {
  const middle = y + rowHeight / 2
  const thickness = Math.min(30, (0.8 * rowHeight) / shares.length)
  const bars = shares.flatMap((share, i) => {
    const above = middle + (i - shares.length / 2) * thickness
    // Beside other bars, a colour is the legend's.
    const fill = came && shares.length === 1 ? GREEN : COLOURS[i]
    const length = share ? Math.max(1, share * unit) : 0
    const size = { "font-size": Math.min(FONT_SIZE, thickness - 1) }
    return [
      svgElement("path", { d: `M${left} ${above + 0.5}h${length}v${thickness - 1}H${left}Z`, fill }),
      text(percent(share), left + length + GAP / 2, above + thickness / 2, size),
    ]
  })
  const whole = svgElement("title")
  whole.textContent = readable(event)
  return svgElement("g", {}, [
    whole,
    svgElement("rect", { x: 1, y: y + 1, width: width - 2, height: rowHeight - 2, rx: 5, fill: "none" }),
    text(nameOf(event), left - GAP, came ? middle - 7 : middle, ENDS),
    ...(came ? [text(CAME, left - GAP, middle + 9, { ...ENDS, ...STRESSED })] : []),
    ...bars,
    ...(wait ? [text(wait, width - GAP / 2, middle, ENDS)] : []),
  ])
}

/** @type {(row: SVGElement, event: string, box: Box) => SVGElement} */
function asButton(row, event, box) {
  const said = [...row.querySelectorAll("text")].slice(1).map(part => part.textContent)
  Object.assign(row, { role: "button", tabIndex: 0, ariaLabel: readable(event), ariaDescription: said.join(", ") })
  row.onclick = () => box.send("click", event)
  row.onkeydown = pressed => {
    if (pressed.key !== "Enter" && pressed.key !== " ") return
    pressed.preventDefault()
    box.send("click", event)
  }
  return row
}

/** A page says what its bars are, and a download has this. @type {(layout: Layout) => SVGElement[]} */
function axis({ left, right, foot, unit }) {
  const step = [0.01, 0.02, 0.05, 0.1, 0.2].find(step => step * unit > 70) ?? 0.5
  const count = Math.floor(Math.min(1, (right - left - 3 * GAP) / unit) / step + 1e-9) + 1
  const ticks = Array.from({ length: count }, (_, i) => i * step)
  const marks = ticks.map(share => `M${left + share * unit} ${foot}v4`).join("")
  const centred = { "text-anchor": "middle" }
  return [
    svgElement("path", { d: `M${left} ${foot}H${right}${marks}`, stroke: GREY }),
    ...ticks.map(share => text(percent(share), left + share * unit, foot + 0.6 * LINE, centred)),
    text("Chance", (left + right) / 2, foot + 1.5 * LINE, centred),
  ]
}
