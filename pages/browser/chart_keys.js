// What a pointer does on a Plotly chart, by keyboard: reading points, picking, moving and hiding.

/** @typedef {any} Plot Plotly's element, whose internals have no types. */
/** @typedef {{ curveNumber: number, pointNumber: number, subplot: string, value: unknown, order: number }} Stop */
/** @typedef {[number, number]} Step */

export const CHART_KEYS = "Arrows go from point to point, Enter picks, Shift and arrows pan, and 1 to 9 hide a group."
/** @type {Record<string, Step>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }
/** @type {Record<string, number>} */
const LEAPS = { PageUp: -0.1, PageDown: 0.1 }
const Plotly = () => /** @type {any} */ (window).Plotly

/**
 * From left to right, or for rows from top to bottom.
 * @type {(plot: Plot, picking: boolean) => Stop[]}
 */
function stopsOf(plot, picking) {
  /** @type {Stop[]} */
  const stops = []
  for (const trace of plot._fullData) {
    if (trace.visible !== true || trace.hoverinfo === "skip" || (picking && !trace.customdata)) continue
    const letter = trace.orientation === "h" || plot._fullLayout.hovermode === "y" ? "y" : "x"
    const axis = plot._fullLayout[trace[`${letter}axis`].replace(letter, `${letter}axis`)]
    for (const [pointNumber, place] of trace[letter].entries()) {
      if (trace.x[pointNumber] === null || trace.y[pointNumber] === null) continue
      const value = trace.customdata?.[pointNumber]
      stops.push({ curveNumber: trace.index, pointNumber, subplot: trace.xaxis + trace.yaxis, value, order: axis.d2p(place) })
    }
  }
  return stops.sort((a, b) => a.order - b.order)
}

/** @type {(plot: Plot, place: number) => void} */
function toggleGroup(plot, place) {
  /** @type {(trace: any) => string} */
  const groupOf = trace => trace.legendgroup || trace.name
  const chosen = plot._fullData.filter((/** @type {any} */ trace) => trace.showlegend)[place]
  if (!chosen || !plot._fullLayout.legend?.itemclick) return
  const members = [...plot.data.keys()].filter(index => groupOf(plot.data[index]) === groupOf(chosen))
  Plotly().restyle(plot, { visible: chosen.visible === true ? "legendonly" : true }, members)
}

/**
 * @param {Plot} plot
 * @param {{ picking: () => boolean, pick: (value: unknown) => void, move: (step: Step) => void }} actions
 */
export function onKeys(plot, { picking, pick, move }) {
  let at = -1
  plot.tabIndex = 0
  plot.role = "application"
  plot.addEventListener("blur", () => plot._fullLayout && Plotly().Fx.unhover(plot))
  plot.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !plot._fullLayout) return
    const arrow = ARROWS[event.key]
    const stops = plot._fullLayout.scene ? [] : stopsOf(plot, picking())
    if (arrow && (event.shiftKey || !stops.length)) move(arrow)
    else if (arrow || (event.key in LEAPS && stops.length)) {
      const ahead = arrow ? arrow[0] + arrow[1] : Math.round(LEAPS[event.key] * stops.length)
      at = Math.min(Math.max(at + ahead, 0), stops.length - 1)
      const { curveNumber, pointNumber, subplot } = stops[at]
      Plotly().Fx.hover(plot, [{ curveNumber, pointNumber }], subplot)
    } else if (event.key === "Enter" && stops[at]) pick(stops[at].value)
    else if (/^[1-9]$/.test(event.key)) toggleGroup(plot, Number(event.key) - 1)
    else return
    event.preventDefault()
  })
}
