// A picture as a figure that stands alone: on white, under its title, and at any size.

/** @typedef {import("./frame.js").Box} Box */

const WIDEST = 1000 // a wider figure is this one enlarged, so that its text stays legible
const MARGIN = 16
const TITLE_LINE = 24
const TITLE_FONT = { "font-family": "Helvetica, Arial, sans-serif", "font-size": 18, "font-weight": 600 }
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"))

/** @type {Promise<unknown>} */
let lastPose = Promise.resolve()

/** @type {(tag: string, attributes?: Record<string, unknown>, children?: Node[]) => SVGElement} */
export function svgElement(tag, attributes = {}, children = []) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag)
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value))
  made.append(...children)
  return made
}

/** @type {(svg: Node) => string} */
export const svgText = svg => new XMLSerializer().serializeToString(svg)

/**
 * The picture itself is resized and given the light theme for a moment, so it keeps its zoom.
 * @type {(box: Box, width: number, height: number) => Promise<string>}
 */
function posed(box, width, height) {
  const pose = async () => {
    box.classList.add("e2v-posing")
    Object.assign(box.style, { width: `${width}px`, height: `${height}px` })
    try {
      return await box.view.svg()
    } finally {
      box.classList.remove("e2v-posing")
      Object.assign(box.style, { width: "", height: "" })
      await box.view.resize()
    }
  }
  const drawn = lastPose.then(pose, pose)
  lastPose = drawn
  return drawn
}

/** @type {(title: string, width: number) => string[]} */
function wrapped(title, width) {
  ruler.font = `${TITLE_FONT["font-weight"]} ${TITLE_FONT["font-size"]}px ${TITLE_FONT["font-family"]}`
  /** @type {string[]} */
  const lines = []
  for (const word of title.match(/\S+/g) ?? []) {
    const longer = `${lines.at(-1)} ${word}`
    if (lines.length && ruler.measureText(longer).width <= width) lines[lines.length - 1] = longer
    else lines.push(word)
  }
  return lines
}

/** @type {(box: Box, wanted: { width: number, height: number, title: string }) => Promise<string>} */
export async function figureOf(box, { width, height, title }) {
  const scale = Math.max(1, Math.min(width / WIDEST, height / (0.3 * WIDEST)))
  const page = { width: width / scale, height: height / scale }
  const lines = wrapped(title, page.width - 2 * MARGIN)
  const top = MARGIN + (lines.length ? lines.length * TITLE_LINE + MARGIN / 2 : 0)
  const slot = { x: MARGIN, y: top, width: Math.round(page.width - 2 * MARGIN), height: Math.round(page.height - top - MARGIN) }

  // Control characters in a user's names would make the file ill-formed XML.
  const wellFormed = (/** @type {string} */ text) => text.replace(/[^\P{Cc}\t\n\r]/gu, " ")
  const drawing = new DOMParser().parseFromString(wellFormed(await posed(box, slot.width, slot.height)), "image/svg+xml").documentElement
  // A chart that has a least width is drawn wider than its slot, and shrinks into it.
  if (!drawing.hasAttribute("viewBox")) drawing.setAttribute("viewBox", `0 0 ${drawing.getAttribute("width")} ${drawing.getAttribute("height")}`)
  Object.entries(slot).forEach(([name, value]) => drawing.setAttribute(name, String(value)))

  const figure = svgElement("svg", { width, height, viewBox: `0 0 ${page.width} ${page.height}` })
  figure.append(svgElement("rect", { ...page, fill: "#fff" }), drawing)
  lines.forEach((line, row) => {
    const place = { x: MARGIN, y: MARGIN + (row + 0.75) * TITLE_LINE }
    figure.appendChild(svgElement("text", { ...place, ...TITLE_FONT, fill: "#1c2430" })).textContent = wellFormed(line)
  })
  return svgText(figure)
}

/** @param {string} svg */
export async function toPng(svg) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` })
  await image.decode()
  const canvas = new OffscreenCanvas(image.width, image.height)
  canvas.getContext("2d")?.drawImage(image, 0, 0)
  return canvas.convertToBlob()
}
