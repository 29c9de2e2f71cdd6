// The live page of Trajectories. `pages/figures/live/trajectories.py` gathers its data.
import mountOrder from "../../order.js"
import mountStage from "../../stage/index.js"
import { choice, figure, main, pageData, views } from "../page.js"
import { showWhatNext } from "./what_next.js"

/** @import { Data } from "../../stage/scene.js" */
/** @import { About } from "../page.js" */

/** @type {{ stage: { scene: Data, about: About }, orders: { scene: object, about: About }[], next: any, view: string }} */
const { stage, orders, next, view } = pageData()

const shows = { Stage: showStage, ...(orders.length && { Order: showOrder }), "What next?": () => showWhatNext(next) }
// Every other view of the app asks about one history.
views(shows, view === "stage" ? 0 : view === "order" ? 1 : Object.keys(shows).length - 1)

function showStage() {
  const { scene, about } = stage
  const ids = scene.casts[0].ids
  const all = [...scene.panes.keys()]
  let panes = all
  /** @type {number[]} */
  let picked = []
  const names = scene.panes.map(({ space }) => (space === "disk" ? "Disk" : "Plane"))
  const choose = all.length > 1 && choice(main, "Space", [...names, "Both"], place => {
    panes = place in all ? [place] : all
    show()
  })
  const pick = (/** @type {string[]} */ cases) => (picked = cases.map(id => ids.indexOf(id)))
  const draw = figure(main, "stage", mountStage, { pick })

  function show() {
    const casts = scene.casts.map(cast => ({ ...cast, places: panes.map(pane => cast.places[pane]) }))
    draw({ ...scene, casts, picked, panes: panes.map(pane => scene.panes[pane]), view: String(panes) }, about)
  }

  if (choose) choose(all.length)
  else show()
}

function showOrder() {
  /** @param {number} place */
  const show = place => draw(orders[place].scene, orders[place].about)
  const choose = orders.length > 1 ? choice(main, "Path", ["A plain sum of the arrows", "As this model has it"], show) : show
  const draw = figure(main, "order", mountOrder)
  choose(0)
}
