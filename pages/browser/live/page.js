// What every live page is made of. `pages/figures/live/page.html` is the file round it.
import { element } from "../frame.js"
import { readable } from "../phrases.js"

/** @import { Box, Handlers } from "../frame.js" */
/** @typedef {{ title: string, under: string[] }} About A picture's words. */
/** @typedef {(parent: HTMLElement, data: any, handlers?: Handlers) => Box} Mount */

export const main = /** @type {HTMLElement} */ (document.querySelector("main"))
export const header = /** @type {HTMLElement} */ (document.querySelector("header"))
/** @type {Set<Box>} */
const mounted = new Set()

/** @returns {any} */
export const pageData = () => JSON.parse(document.getElementById("data")?.textContent ?? "")

/** @type {(parent: HTMLElement, className: string) => HTMLElement} */
export const part = (parent, className) => element("div", parent, { className })

/** @type {(parent: HTMLElement, textContent: string, onclick: () => unknown, more?: object) => HTMLButtonElement} */
export const button = (parent, textContent, onclick, more = {}) =>
  element("button", parent, { type: "button", className: "live-button", textContent, onclick, ...more })

/** @type {(tag: "p" | "h2" | "h3", parent: HTMLElement, className: string, words: string) => HTMLElement} */
export const text = (tag, parent, className, words) =>
  element(tag, parent, { className, textContent: readable(words) })

/** `tone` is plain, good, warning or error. @type {(parent: HTMLElement, words: string, tone?: string) => HTMLElement} */
export const note = (parent, words, tone = "plain") => text("p", parent, `e2v-note e2v-${tone}`, words)

/** A place whose changes a screen reader announces. @param {HTMLElement} parent */
export const status = parent => element("div", parent, { className: "live-stack", role: "status" })

/** One sentence, with the rest folded away. @type {(parent: HTMLElement, sentences: string[]) => void} */
export function reading(parent, [sentence, ...more]) {
  if (!sentence) return
  const whole = part(parent, "e2v-caption e2v-reading")
  text("p", whole, "", sentence).after(" ")
  const folded = element("details", whole, { hidden: !more.some(Boolean) })
  element("summary", folded, { textContent: "How to read this" })
  for (const words of more.filter(Boolean)) text("p", folded, "", words)
}

/**
 * A place for a picture and its words. What it gives draws there, and `null` hides the place.
 * @type {(parent: HTMLElement, name: string, mount: Mount, handlers?: Handlers) => (data: object | null, about?: About) => void}
 */
export function figure(parent, name, mount, handlers = {}) {
  const whole = part(parent, `live-figure live-${name}`)
  const [place, words] = [part(whole, ""), part(whole, "")]
  /** @type {Box | undefined} */
  let box
  return (data, { title, under } = { title: "", under: [] }) => {
    whole.hidden = !data
    if (!data) return
    const titled = { ...data, heading: readable(title) }
    box?.update(titled)
    box ??= mount(place, titled, handlers)
    box.dataset.name = name
    mounted.add(box)
    words.replaceChildren()
    reading(words, under)
  }
}

/**
 * Buttons side by side, of which one is pressed. What it gives presses one.
 * @type {(parent: HTMLElement, label: string, captions: string[], onChoice: (place: number) => void) => (place: number) => void}
 */
export function choice(parent, label, captions, onChoice) {
  const group = element("div", parent, { className: "live-choice", role: "group", ariaLabel: label })
  const buttons = captions.map((caption, place) => button(group, caption, () => choose(place)))
  /** @param {number} chosen */
  function choose(chosen) {
    buttons.forEach((one, place) => (one.ariaPressed = String(place === chosen)))
    onChoice(chosen)
  }
  return choose
}

/**
 * The page's views, by their captions. The address holds the open one, so it outlasts a reload.
 * @type {(shows: Record<string, () => void>, first?: number) => (place: number) => void}
 */
export function views(shows, first = 0) {
  const captions = Object.keys(shows)
  const keys = captions.map(caption => `#${caption.toLowerCase().match(/\w+/g)?.join("-")}`)
  let opened = -1
  const open = choice(header, "View", captions, place => {
    opened = place
    for (const box of mounted) box.dispose()
    mounted.clear()
    main.replaceChildren()
    shows[captions[place]]()
    if (addressed() !== place) location.hash = keys[place]
  })
  const addressed = () => (keys.includes(location.hash) ? keys.indexOf(location.hash) : first)
  addEventListener("hashchange", () => addressed() === opened || open(addressed()))
  open(addressed())
  return open
}

/** @typedef {{ name: string, remark?: string, score: number }} Ranked */
/**
 * Scores of at most 1 are also their rows' bars.
 * @type {(parent: HTMLElement, rows: Ranked[], headings: string[], hasBars?: boolean) => void}
 */
export function ranking(parent, rows, headings, hasBars = true) {
  const table = element("table", parent, { className: "e2v-ranking" })
  const head = table.createTHead().insertRow()
  for (const heading of headings) element("th", head, { textContent: readable(heading) })
  const body = table.createTBody()
  for (const { name, remark = "", score } of rows) {
    const row = body.insertRow()
    row.style.setProperty("--share", `${hasBars ? 100 * Math.max(score, 0) : 0}%`)
    element("small", element("td", row, { textContent: `${readable(name)} ` }), { textContent: remark })
    element("td", row, { textContent: Number(score.toFixed(3)).toFixed(3) })
  }
}

/** @type {(parent: HTMLElement, label: string, placeholder?: string) => HTMLInputElement} */
export function textBox(parent, label, placeholder = "") {
  const id = label.toLowerCase().replaceAll(" ", "-")
  element("label", parent, { htmlFor: id, textContent: label })
  const typing = { autocomplete: "off", autocapitalize: "off", spellcheck: false, enterKeyHint: "go" }
  return element("input", parent, { id, type: "text", placeholder, ...typing })
}
