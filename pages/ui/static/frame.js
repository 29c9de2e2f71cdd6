// What every picture shares: its box, the theme, the way back to Python, and downloads.

/** Build the picture once with `create(box)`, and then hand each rerun to its `update`. */
export function mount(component, create) {
  const host = component.parentElement
  if (!host.e2vView) {
    const box = element("div", host, { className: "e2v-picture" })
    box.dataset.name = component.data.name
    box.send = (event, value) => {
      if (box.component.data.listening.includes(event)) box.component.setTriggerValue(event, { value })
    }
    const view = create(box)
    const watcher = new ResizeObserver(() => box.clientWidth && view.resize())
    host.e2vView = { box, view }
    host.e2vDispose = () => {
      watcher.disconnect()
      view.dispose?.()
      box.remove()
      host.e2vView = host.e2vDispose = null
    }
    box.view = view
    watcher.observe(box)
  }
  const { box, view } = host.e2vView
  box.component = component
  box.style.height = `${component.data.height}px`
  view.update(component.data)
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
