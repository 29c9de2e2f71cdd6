// What every picture shares: its box, its tools, the theme, and the way back to Python.
// @ts-nocheck: this has no types, though scripts that are checked import it.
import { openSaving } from "./saving.js"

// A busy Streamlit server can drop a timed fragment's elements, and send them again a moment later.
// So a picture that has lost its place waits for a new one, and keeps its zoom and its handles.
const WAIT_MS = 1000
const waiting = new Map() // by name

/** Build the picture once with `create(box)`, and then hand each rerun to its `update`. */
export function mount(component, create) {
  const host = component.parentElement
  const { name, heading, height, grows } = component.data
  if (!host.e2vBox) {
    host.e2vBox = waiting.has(name) ? stopWaiting(name) : build(name, create)
    host.append(host.e2vBox.frame)
    host.e2vDispose = () => {
      setAside(name, host.e2vBox)
      host.e2vBox = host.e2vDispose = null
    }
  }
  const box = host.e2vBox
  box.component = component
  box.ariaLabel = heading
  box.frame.style.setProperty("--least", `${height}px`)
  box.frame.style.setProperty("--grows", grows)
  box.view.update(component.data)
}

function build(name, create) {
  const frame = Object.assign(document.createElement("div"), { className: "e2v-frame" })
  const box = element("div", frame, { className: "e2v-picture", role: "group", frame })
  box.tools = element("div", frame, { className: "e2v-tools" })
  box.dataset.name = name
  box.send = (event, value) => {
    if (box.component.data.listening.includes(event)) box.component.setTriggerValue(event, { value })
  }
  box.view = create(box)
  tools(box, { Download: () => openSaving(box, false), "Add to report": () => openSaving(box, true) })
  box.watcher = new ResizeObserver(() => box.clientWidth && !isPosing(box) && box.view.resize())
  box.watcher.observe(box)
  return box
}

function setAside(name, box) {
  if (waiting.has(name)) discard(name)
  box.frame.remove()
  waiting.set(name, { box, timer: setTimeout(discard, WAIT_MS, name) })
}

function stopWaiting(name) {
  const { box, timer } = waiting.get(name)
  clearTimeout(timer)
  waiting.delete(name)
  return box
}

function discard(name) {
  const box = stopWaiting(name)
  box.watcher.disconnect()
  box.view.dispose?.()
}

export function element(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties))
}

/** Whether it is being drawn as a figure that stands alone. */
export const isPosing = box => box.classList.contains("e2v-posing")

export function theme(box) {
  const style = getComputedStyle(box)
  const read = name => style.getPropertyValue(`--st-${name}`).trim()
  return {
    text: read("text-color"),
    paper: read("background-color"),
    panel: read("secondary-background-color"),
    // Downloads are drawn without the page's fonts, so charts use one that the system has.
    font: "Helvetica, Arial, sans-serif",
  }
}

/** Buttons in the strip under the picture. `keys` shows there while the keyboard is in the picture. */
export function tools(box, actions, keys) {
  if (keys) element("span", box.tools, { className: "e2v-keys", textContent: keys })
  for (const [name, onclick] of Object.entries(actions)) {
    const title = { "+": "Zoom in", "−": "Zoom out" }[name]
    element("button", box.tools, { textContent: name, onclick, ...(title && { title }) })
  }
}
