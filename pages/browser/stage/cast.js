// The cases on the stage: where each is at a tick, what it has been through, and their table.
import { numbers } from "../canvas/scene.js"
import { csvOf } from "../spreadsheets.js"

/** @import { Line, Packed } from "../canvas/scene.js" */
/**
 * @typedef {object} Cast Some paths, from `pages/figures/stage.py`. Each begins at the origin.
 * @property {string[]} ids
 * @property {string} prefix Of an id, to make it a name.
 * @property {string[]} events
 * @property {{ ids: string[], events: string[] }} cells The same, made safe for a spreadsheet.
 * @property {number[]} lengths The events of each path, of which a long one skips some.
 * @property {number[]} counts Its corners. The columns below have a row for each corner.
 * @property {Packed | number[]} codes
 * @property {Packed | number[]} ticks
 * @property {(Packed | number[])[][]} places For each pane, x and y.
 */
/** @typedef {ReturnType<typeof actorsOf>[number]} Actor */

const EVENTS_TOLD = 8

/** @param {Cast} cast */
export function actorsOf(cast) {
  const [codes, ticks] = [numbers(cast.codes), numbers(cast.ticks)]
  const places = cast.places.map(pane => pane.map(numbers))
  let end = 0
  return cast.ids.map((id, row) => {
    const count = cast.counts[row]
    const start = (end += count) - count
    const own = (/** @type {Float64Array} */ column) => column.subarray(start, start + count)
    return {
      cast, id, row,
      name: cast.prefix + id,
      codes: own(codes),
      ticks: own(ticks),
      /** @type {Line[]} */
      lines: places.map(([x, y]) => ({ x: own(x), y: own(y) })),
    }
  })
}

/** @type {(actor: Actor, corner: number) => number} */
const stepOf = ({ cast, row }, corner) =>
  Math.floor((corner * cast.lengths[row]) / (cast.counts[row] - 1))
/** @type {(actor: Actor, corner: number) => string} */
export const eventAt = ({ cast, codes }, corner) => cast.events[codes[corner]]

/**
 * The corner that it has reached. Between ticks it glides.
 * @type {(actor: Actor, tick: number) => number}
 */
export function reachOf({ ticks }, tick) {
  const whole = Math.floor(tick)
  let corner = 0
  while (ticks[corner + 1] <= whole) corner++
  let next = corner
  while (ticks[next + 1] <= whole + 1) next++
  return corner + (tick - whole) * (next - corner)
}

/** Its latest events, with a run counted. @type {(actor: Actor, corner: number) => string} */
export function storyOf(actor, corner) {
  /** @type {{ event: string, run: number }[]} */
  const runs = []
  for (let i = 1; i <= corner; i++) {
    const last = runs.at(-1)
    if (last?.event === eventAt(actor, i)) last.run++
    else runs.push({ event: eventAt(actor, i), run: 1 })
  }
  const length = actor.cast.lengths[actor.row]
  const skips = length >= actor.ticks.length
  const told = runs.map(({ event, run }) => (run > 1 && !skips ? `${event} ×${run}` : event))
  const earlier = told.length > EVENTS_TOLD ? "… " : ""
  const events = earlier + told.slice(-EVENTS_TOLD).join(skips ? " … " : " → ")
  const whose = `${actor.name}, at step ${stepOf(actor, corner)} of ${length}`
  return corner ? `${whose}: ${events}` : whose
}

/** A row for each corner in each pane. @type {(actors: Actor[], spaces: string[]) => string} */
export function tableOf(actors, spaces) {
  const rows = spaces.flatMap((space, pane) =>
    actors.flatMap(actor => {
      const { cast: { cells }, row, codes, lines } = actor
      const { x, y } = lines[pane]
      return Array.from(codes, (code, i) =>
        [space, cells.ids[row], stepOf(actor, i), i ? cells.events[code] : "", x[i], y[i]])
    }))
  return csvOf([["space", "case", "step", "event", "x", "y"], ...rows])
}
