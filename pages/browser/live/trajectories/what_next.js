// A history that the reader builds, on the stage and beside the chances of what comes next.
import mountChances from "../../chances.js"
import { percent, readable, short } from "../../phrases.js"
import { guarded } from "../../spreadsheets.js"
import mountStage from "../../stage/index.js"
import { search } from "../names.js"
import { networkOf } from "../network.js"
import { button, figure, main, note, part, status, text } from "../page.js"

/** @import { Place, Style } from "../../canvas/scene.js" */
/** @import { Cast } from "../../stage/cast.js" */
/**
 * @typedef {object} Data
 * @property {string[]} names
 * @property {string[]} untrained
 * @property {number[]} openings The share of cases that begin with each event.
 * @property {Parameters<typeof networkOf>[0]} network
 * @property {[string, string | null][]} bounds By the last event, what is said in place of the chance of ending.
 * @property {number[]} history The latest that was built.
 * @property {Cast} behind
 * @property {Place[]} corners Which stay in view.
 * @property {Style[]} styles Of the other cases, and of the history.
 * @property {import("../page.js").About} about
 */

const BARS = 8
const EVENTS_TOLD = 12
const THINNEST = 0.25 // of the frame's longer side

/** @param {Data} data */
export function showWhatNext(data) {
  const { names } = data
  const network = networkOf(data.network)
  const bounds = new Map(data.bounds)
  const append = (/** @type {number} */ code) => show([...data.history, code])
  const building = part(main, "live-finding")
  search(building, "Add an event", names, "event", append)
  const undo = button(building, "Undo", () => show(data.history.slice(0, -1)))
  const restart = button(building, "Start over", () => show([]))
  const told = status(building)
  const columns = part(main, "live-columns live-words-first")
  const side = part(columns, "live-stack")
  const drawPath = figure(columns, "trajectory", mountStage)
  const said = status(side)
  const heading = text("h3", side, "e2v-heading", "")
  const drawChances = figure(side, "next", mountChances, { click: name => append(names.indexOf(name)) })

  /** @param {number[]} history */
  function show(history) {
    data.history = history
    const events = history.map(code => names[code])
    const last = events.at(-1)
    undo.disabled = restart.disabled = !last
    told.replaceChildren()
    said.replaceChildren()
    const earlier = events.length > EVENTS_TOLD ? "… → " : ""
    note(told, last ? earlier + events.slice(-EVENTS_TOLD).join(" → ") : "The history is empty.")
    if (last) note(said, bounds.get(last) ?? `The chance that the case ends here is ${percent(network.chanceOfEnding(history))}.`)
    if (last && data.untrained.includes(last)) note(said, `No training case goes on after ${last}, so any next event is a guess.`, "warning")
    heading.textContent = last ? "If the case goes on: click an event to add it" : "Click an event to begin with"

    const chances = last ? network.chances(history) : data.openings
    const likeliest = [...chances.keys()].filter(code => chances[code]).sort((a, b) => chances[b] - chances[a])
    const rows = likeliest.slice(0, BARS).map(code => ({ event: names[code], shares: [chances[code]] }))
    const lead = `“${rows[0].event}” is likeliest, at ${percent(rows[0].shares[0])}.`
    const sentence = last ? `If it goes on, ${lead}` : `At the start, ${lead}`
    drawChances({ series: ["The model"], rows }, { title: "What comes next", under: [sentence] })
    drawPath(stageOf(data, events, network.trail(history)), data.about)
  }

  show(data.history)
}

/** @type {(data: Data, events: string[], places: Place[]) => import("../../stage/scene.js").Data} */
function stageOf({ behind, corners, styles, network }, events, places) {
  const own = {
    ids: ["So far"],
    prefix: "",
    events: events.map(event => readable(short(event))),
    cells: { ids: ["So far"], events: events.map(guarded) },
    lengths: [events.length],
    counts: [places.length],
    codes: [0, ...events.keys()],
    ticks: places.map(() => 0),
    places: [[0, 1].map(axis => places.map(place => place[axis]))],
  }
  const ranges = [0, 1].map(axis => {
    const [low, high] = [Math.min, Math.max].map(end => end(...[...places, ...corners].map(place => place[axis])))
    return { middle: (low + high) / 2, span: high - low }
  })
  const least = THINNEST * Math.max(ranges[0].span, ranges[1].span) || 1
  for (const range of ranges) range.span = network.curvature ? 2 : Math.max(range.span, least)
  const others = behind.ids.map(() => 0)
  return {
    casts: events.length ? [behind, own] : [behind],
    panes: [{ space: network.curvature ? "disk" : "plane", ranges }],
    styles,
    style: events.length ? [...others, 1] : others,
    picked: events.length ? [others.length] : [],
    legend: [],
    view: String(events),
  }
}
