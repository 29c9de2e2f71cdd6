// What every picture shares: its box, the theme, the way back to Python, and downloads.
// @ts-nocheck: this has no types, though scripts that are checked import it.

// A busy Streamlit server can drop a timed fragment's elements, and send them again a moment later.
// So a picture that has lost its place waits for a new one, and keeps its zoom and its handles.
const WAIT_MS = 1000
const waiting = new Map() // by name

/** Build the picture once with `create(box)`, and then hand each rerun to its `update`. */
export function mount(component, create) {
  const host = component.parentElement
  const { name, height } = component.data
  if (!host.e2vBox) {
    host.e2vBox = waiting.has(name) ? host.appendChild(stopWaiting(name)) : build(host, name, create)
    host.e2vDispose = () => {
      setAside(name, host.e2vBox)
      host.e2vBox = host.e2vDispose = null
    }
  }
  const box = host.e2vBox
  box.component = component
  box.style.height = `${height}px`
  box.view.update(component.data)
}

function build(host, name, create) {
  const box = element("div", host, { className: "e2v-picture" })
  box.dataset.name = name
  box.send = (event, value) => {
    if (box.component.data.listening.includes(event)) box.component.setTriggerValue(event, { value })
  }
  box.view = create(box)
  box.watcher = new ResizeObserver(() => box.clientWidth && box.view.resize())
  box.watcher.observe(box)
  return box
}

function setAside(name, box) {
  if (waiting.has(name)) discard(name)
  box.remove()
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

export function svgElement(tag, attributes = {}) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag)
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value)
  return made
}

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

export function tools(box, actions) {
  const bar = element("div", box, { className: "e2v-tools" })
  for (const [name, onclick] of Object.entries(actions)) {
    const title = /^[A-Z]{3}$/.test(name) ? `Download as ${name}` : name
    element("button", bar, { textContent: name, title, onclick })
  }
}

function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }))
  Object.assign(document.createElement("a"), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 10000)
}

async function toPng(svg, scale = 3) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` })
  await image.decode()
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale)
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height)
  return canvas.convertToBlob()
}

/** `data` gives the picture's current data, and `svg` its current drawing as text. */
export function pictureDownloads(data, svg) {
  return {
    SVG: async () => download(`${data().name}.svg`, await svg(), "image/svg+xml"),
    PNG: async () => download(`${data().name}.png`, await toPng(await svg()), "image/png"),
    // The byte-order mark tells spreadsheets that the file is UTF-8.
    CSV: () => download(`${data().name}.csv`, `\ufeff${data().csv}`, "text/csv"),
  }
}
