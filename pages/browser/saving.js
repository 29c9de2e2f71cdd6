// The dialog that downloads a picture, or adds it to the report.
import { figureOf, toPng } from "./figure.js"

/** @typedef {import("./frame.js").Box} Box */

const LEAST_PIXELS = 400
const MOST_PIXELS = 6000
const LONGEST_TITLE = 200
const LONGEST_NOTE = 4000
const TYPING_MS = 300
const size = { width: 2000, height: 1200 } // the last choice holds for the next picture

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {HTMLElement} parent
 * @param {object} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
const add = (tag, parent, properties = {}) => parent.appendChild(Object.assign(document.createElement(tag), properties))

/** @type {(name: string, content: Blob | string, type: string) => void} */
function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }))
  Object.assign(document.createElement("a"), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 10000)
}

/**
 * It lies outside the picture, so that nothing that redraws the page can close it.
 * @type {(box: Box, heading: string) => HTMLDialogElement}
 */
function dialogOver(box, heading) {
  const dialog = add("dialog", document.body, { className: "e2v-saving", role: "dialog", ariaLabel: heading })
  const style = getComputedStyle(box)
  for (const name of ["--e2v-text", "--e2v-paper", "--e2v-panel", "--e2v-accent", "font-family"]) {
    dialog.style.setProperty(name, style.getPropertyValue(name))
  }
  dialog.onclose = () => dialog.remove()
  add("h2", dialog, { textContent: heading })
  return dialog
}

/**
 * @param {Box} box
 * @param {boolean} forReport A report sets the title as text, so its figure has none drawn in.
 */
export async function openSaving(box, forReport) {
  await box.handlers.ready?.()
  if (document.querySelector(".e2v-saving")) return // a double click
  const { heading = "Figure", note: reading = "", showsCases, verdicts = [] } = /** @type {Box["data"] & { verdicts?: string[] }} */ (box.data)
  const dialog = dialogOver(box, forReport ? "Add this figure to the report" : "Download this figure")
  const preview = add("img", dialog, { alt: "The figure as it will be saved" })
  const form = add("form", dialog, { onsubmit: () => false })
  /** @type {(text: string) => HTMLLabelElement} */
  const label = text => add("label", form, { textContent: text })
  const title = add("input", label("Title"), { value: heading.slice(0, LONGEST_TITLE), maxLength: LONGEST_TITLE, required: true })
  const note = forReport ? add("textarea", label("Note"), { value: reading, maxLength: LONGEST_NOTE, rows: 5 }) : null
  if (forReport && verdicts.length) add("p", form, { textContent: `It keeps the page's own words too: ${verdicts.join(" ")}` })
  const limits = { type: "number", min: String(LEAST_PIXELS), max: String(MOST_PIXELS), required: true }
  const width = add("input", label("Width in pixels"), { ...limits, valueAsNumber: size.width })
  const height = add("input", label("Height in pixels"), { ...limits, valueAsNumber: size.height })
  const status = add("p", form, { role: "status" })
  if (showsCases) status.textContent = "This figure shows individual cases, and may name them by id."
  const buttons = add("div", form)

  function drawn() {
    Object.assign(size, { width: width.valueAsNumber, height: height.valueAsNumber })
    return figureOf(box, { ...size, title: forReport ? "" : title.value })
  }

  async function showPreview() {
    if (dialog.open && form.checkValidity()) preview.src = `data:image/svg+xml,${encodeURIComponent(await drawn())}`
  }

  /** @type {(text: string, save: (svg: string) => unknown) => void} */
  function offer(text, save) {
    const onclick = async () => {
      if (!form.reportValidity()) return
      buttons.inert = true // a second click would save it twice
      try {
        await save(await drawn())
        dialog.close()
      } catch {
        status.textContent = "The figure could not be drawn. Try a smaller size."
      }
      buttons.inert = false
    }
    add("button", buttons, { textContent: text, onclick })
  }

  const stem = () => title.value.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 80) ?? "figure"
  if (note) offer("Add", image => box.send("report", { title: title.value, note: note.value, image }))
  else {
    offer("PNG", async svg => download(`${stem()}.png`, await toPng(svg), "image/png"))
    offer("SVG", svg => download(`${stem()}.svg`, svg, "image/svg+xml"))
    const csv = () => box.view.csv?.() ?? box.data.csv
    // The byte-order mark tells spreadsheets that the file is UTF-8.
    if (csv()) offer("CSV", () => download(`${stem()}.csv`, `\ufeff${csv()}`, "text/csv"))
  }
  add("button", buttons, { textContent: "Cancel", type: "button", onclick: () => dialog.close() })

  let typing = 0
  form.oninput = ({ target }) => {
    if (target === note) return
    clearTimeout(typing)
    typing = setTimeout(showPreview, TYPING_MS)
  }
  dialog.showModal()
  showPreview()
}
