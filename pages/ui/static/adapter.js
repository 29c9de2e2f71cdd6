// The one script that joins the pictures of pages/browser to Streamlit.
import { settled } from "./settled.js"

/** @typedef {import("../../browser/frame.js").Box & { component?: Component }} Box */
/**
 * @typedef {object} Component
 * @property {{ kind: string, name: string, height: number, grows: number, listening: string[] }} data
 * @property {HTMLElement & { e2vBox?: Box | null, e2vDispose?: (() => void) | null }} parentElement
 * @property {(event: string, value: unknown) => void} setTriggerValue
 */

// A busy Streamlit server can drop a timed fragment's elements, and send them again a moment later.
// So a picture that has lost its place waits for a new one, and keeps its zoom and its handles.
const WAIT_MS = 1000
const POPUPS =
  "dialog[open], [role=dialog]:not(dialog), [role=listbox], [role=menu], [data-testid=stPopoverBody]"
/** @type {Map<string, { box: Box, timer: number }>} By name. */
const waiting = new Map()
/** @type {Record<string, (parent: HTMLElement, data: unknown, handlers: object) => Box>} */
const loaded = {} // a second import would wait behind the page's renders

/** Builds the picture once, and then hands it each rerun's data. @param {Component} component */
export default async function (component) {
  const { data, parentElement: host } = component
  loaded[data.kind] ??= (await import(`./browser/${data.kind}.js`)).default
  /** @type {import("../../browser/frame.js").Handlers} */
  const handlers = { ready: settled }
  for (const event of data.listening) handlers[event] = value => component.setTriggerValue(event, { value })

  host.style.setProperty("--least", `${data.height}px`)
  host.style.setProperty("--grows", String(data.grows))
  let known = host.e2vBox ?? stopWaiting(data.name)
  if (known && known.component?.data.kind !== data.kind) {
    known.dispose()
    known = undefined
  }
  if (known && !host.e2vBox) host.append(known.frame)
  known?.update(data, handlers)
  const box = known ?? loaded[data.kind](host, data, handlers)
  box.dataset.name = data.name
  box.component = component
  host.e2vBox = box
  host.e2vDispose = () => {
    setAside(data.name, box)
    host.e2vBox = host.e2vDispose = null
  }
}

/** @type {(name: string, box: Box) => void} */
function setAside(name, box) {
  const discard = () => stopWaiting(name)?.dispose()
  discard()
  box.frame.remove()
  waiting.set(name, { box, timer: setTimeout(discard, WAIT_MS) })
}

/** @type {(name: string) => Box | undefined} */
function stopWaiting(name) {
  const found = waiting.get(name)
  clearTimeout(found?.timer)
  waiting.delete(name)
  return found?.box
}

// A pick by search leaves the keyboard elsewhere on the page. An open list or menu has first claim.
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || document.querySelector(POPUPS)) return
  const boxes = /** @type {Box[]} */ (Array.from(document.querySelectorAll(".e2v-picture")))
  for (const box of boxes) if (!box.contains(document.activeElement)) box.view.clear?.()
}, { capture: true })
