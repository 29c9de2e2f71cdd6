// Picking a table's row by keyboard.
//
// Streamlit reports a cell that Tab or an arrow has reached just as it reports a click. So this
// tells Python that the keyboard is only browsing, until Enter picks the row.

/** @typedef {{ data: { table: string }, parentElement: any, setStateValue: Function, setTriggerValue: Function }} Component */

const SELECTION_MS = 200 // Streamlit waits 150 before it reports a selection
let byKeyboard = false
addEventListener("keydown", () => (byKeyboard = true), { capture: true })
addEventListener("pointerdown", () => (byKeyboard = false), { capture: true })

/** @param {Component} component */
export default function (component) {
  const host = component.parentElement
  host.e2vDispose?.()
  const listening = new AbortController()
  host.e2vDispose = () => listening.abort()

  /** @type {(kind: string, handle: (event: any) => void) => void} */
  function on(kind, handle) {
    const grid = `.st-key-${component.data.table} :is(canvas, .dvn-scroller)`
    /** @type {(event: any) => void} */
    const inTable = event => event.target.closest?.(grid) && handle(event)
    addEventListener(kind, inTable, { capture: true, signal: listening.signal })
  }

  function tell() {
    if (byKeyboard !== host.e2vBrowsing) component.setStateValue("browsing", (host.e2vBrowsing = byKeyboard))
  }

  host.e2vBrowsing ??= false
  on("focusin", tell)
  on("pointerdown", tell)
  on("keydown", event => {
    tell()
    // The grid would move along the row on Tab, and open the cell on Enter.
    if (event.key === "Tab" || event.key === "Enter") event.stopPropagation()
    if (event.key === "Enter") setTimeout(() => component.setTriggerValue("enter", { value: true }), SELECTION_MS)
  })
}
