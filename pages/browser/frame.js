// What every picture shares: its box, its tools and the theme. pictures.css has their styles.
import { openSaving } from "./saving.js"

/** @typedef {{ text: string, paper: string, panel: string, font: string }} Look */
/** @typedef {Record<string, ((value?: any) => unknown) | undefined>} Handlers */
/**
 * @typedef {object} View
 * @property {(data: any) => unknown} update
 * @property {() => unknown} resize
 * @property {() => string | Promise<string>} svg
 * @property {() => string} [csv]
 * @property {() => void} [clear] Of what is picked.
 * @property {() => void} [dispose]
 */
/**
 * @typedef {HTMLElement & {
 *   frame: HTMLElement, tools: HTMLElement, view: View, handlers: Handlers,
 *   data: { heading?: string, note?: string, showsCases?: boolean, csv?: string },
 *   send: (event: string, value: unknown) => void,
 *   update: (data: any, handlers?: Handlers) => void,
 *   dispose: () => void,
 * }} Box
 */

// Downloads are drawn without the page's fonts, so pictures use one that the system has.
export const FONT = "Helvetica, Arial, sans-serif"

/**
 * Makes a picture: a function of an element, plain data and handlers, which gives its box.
 * With a handler `report(figure)` it offers "Add to report", and it saves only after `ready()`.
 * @param {(box: Box) => View} create
 * @returns {(parent: HTMLElement, data: any, handlers?: Handlers) => Box}
 */
export const picture = create => (parent, data, handlers = {}) => {
  const frame = element("div", parent, { className: "e2v-frame" })
  const area = element("div", frame, { className: "e2v-picture", role: "group", frame, handlers })
  const box = /** @type {Box} */ (/** @type {HTMLElement} */ (area))
  const watcher = new ResizeObserver(() => box.clientWidth && !isPosing(box) && box.view.resize())
  box.tools = element("div", frame, { className: "e2v-tools" })
  box.send = (event, value) => box.handlers[event]?.(value)
  box.update = (data, handlers = box.handlers) => {
    Object.assign(box, { data, handlers, ariaLabel: data.heading })
    box.view.update(data)
  }
  box.dispose = () => {
    watcher.disconnect()
    box.view.dispose?.()
    frame.remove()
  }
  box.view = create(box)
  tools(box, { Download: () => openSaving(box, false) })
  if (handlers.report) tools(box, { "Add to report": () => openSaving(box, true) })
  box.update(data)
  watcher.observe(box)
  return box
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {HTMLElement} parent
 * @param {object} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties))
}

/** Runs one animation at a time, which is given a share from 0 to 1. @param {number} ms */
export function glider(ms) {
  let frame = 0
  const stop = () => cancelAnimationFrame(frame)
  /** @param {(share: number) => void} step */
  function start(step, began = performance.now()) {
    const share = Math.min(1, (performance.now() - began) / ms)
    stop()
    step(share)
    if (share < 1) frame = requestAnimationFrame(() => start(step, began))
  }
  return { start, stop }
}

/** Whether it is being drawn as a figure that stands alone. @type {(box: Box) => boolean} */
export const isPosing = box => box.classList.contains("e2v-posing")

/** @type {(box: Box) => Look} */
export function theme(box) {
  const style = getComputedStyle(box)
  /** @param {string} name */
  const read = name => style.getPropertyValue(`--e2v-${name}`).trim()
  return { text: read("text"), paper: read("paper"), panel: read("panel"), font: FONT }
}

/**
 * Buttons in the strip under the picture. `keys` shows there while the keyboard is in the picture.
 * @type {(box: Box, actions: Record<string, (event: MouseEvent) => unknown>, keys?: string) => void}
 */
export function tools(box, actions, keys) {
  if (keys) element("span", box.tools, { className: "e2v-keys", textContent: keys })
  for (const [name, onclick] of Object.entries(actions)) {
    const title = { "+": "Zoom in", "−": "Zoom out" }[name]
    element("button", box.tools, { textContent: name, onclick, ...(title && { title }) })
  }
}
