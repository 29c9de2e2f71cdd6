// The browser's half of pages/ui/downloads.py.
import { settled } from "./settled.js"

const PREFIXES = ["st-key-download-", "st-key-to-report-"] // the second is for pages/ui/reporting.py
const BOXES = `:is(${PREFIXES.map(prefix => `[class*="${prefix}"]`).join()})`
/** @type {Set<string>} */
const waiting = new Set() // buttons, by their class
/** @type {Set<string>} */
const fetched = new Set()
let passing = false

/** A click waits for the edit before it, so that the file is made from that. */
async function hold(/** @type {MouseEvent} */ event) {
  const box = /** @type {Element} */ (event.target).closest(`${BOXES} button`)?.closest(BOXES)
  const name = box && Array.from(box.classList).find(name => PREFIXES.some(prefix => name.startsWith(prefix)))
  if (passing) return
  if (!name) return takeBack()
  event.stopPropagation()
  if (waiting.has(name)) return
  waiting.add(name)
  box.ariaBusy = "true"
  await settled()
  box.ariaBusy = null
  const button = /** @type {HTMLElement | null} */ (document.querySelector(`.${name} button`))
  passing = true
  if (waiting.delete(name)) button?.click()
  passing = false
}

/** An edit after the click would enter the file too. */
const takeBack = () => waiting.clear()

addEventListener("click", hold, { capture: true })
addEventListener("input", takeBack, { capture: true })

/** @param {{data: {address?: string}}} component */
export default function ({ data: { address } }) {
  if (!address || fetched.has(address)) return
  fetched.add(address)
  Object.assign(document.createElement("a"), { href: new URL(address, document.baseURI), download: "" }).click()
}
