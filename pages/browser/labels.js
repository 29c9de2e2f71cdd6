// Choose the labels that fit, and a side for each, so that none overlaps another.
// @ts-nocheck: this has no types, though scripts that are checked import it.
import { svgElement } from "./figure.js"

const SIDES = {
  "top center": [0, -1], "bottom center": [0, 1], "middle right": [1, 0], "middle left": [-1, 0],
  "top right": [1, -1], "top left": [-1, -1], "bottom right": [1, 1], "bottom left": [-1, 1],
}
const MOST = 150
const ARROW_ROOM = 8 // pixels between the numbers on arrows, which would else read as one pile
const ruler = document.createElement("canvas").getContext("2d")

const fontSize = label => (label.small ? 12 : label.bold ? 14 : 13)

export function widthOf(text, font) {
  ruler.font = font
  return ruler.measureText(text).width
}

function overlap(a, b) {
  const gap = Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom)
  return gap < (a.otherwise && b.otherwise ? ARROW_ROOM : 0)
}

function boxAt(label, side, width) {
  const height = fontSize(label) + 4
  const [dx, dy] = SIDES[side] ?? [0, 0]
  const gap = (label.radius ?? 6) * (dx && dy ? 0.75 : 1) + (dy ? 1 : 3)
  const x = label.x + dx * (width / 2 + gap)
  const y = label.y + dy * (height / 2 + gap)
  return { x, y, left: x - width / 2 - 2, right: x + width / 2 + 2, top: y - height / 2, bottom: y + height / 2 }
}

/**
 * `labels` have pixel positions and come most important first. Each that fits is returned with
 * the centre of its text. `sides` remembers the last choice, so that moving labels do not jump.
 */
export function placeLabels(labels, width, height, font, sides = new Map()) {
  const visible = labels.filter(l => l.x >= 0 && l.x <= width && l.y >= 0 && l.y <= height).slice(0, 4 * MOST)
  const markers = visible.filter(l => !l.centred).slice(0, MOST).map(l => {
    const r = (l.radius ?? 6) - 2
    return { of: l, left: l.x - r, right: l.x + r, top: l.y - r, bottom: l.y + r }
  })
  const placed = []
  for (const label of visible) {
    const textWidth = widthOf(label.text, `${label.bold ? 600 : 400} ${fontSize(label)}px ${font}`)
    const choices = label.centred ? ["centre"] : [label.side ?? sides.get(label.id ?? label.text) ?? "top center", ...Object.keys(SIDES)]
    const spots = [[label.x, label.y], ...(label.otherwise ?? [])]
    const free = spots
      .flatMap(([x, y]) => choices.map(side => ({ ...label, ...boxAt({ ...label, x, y }, side, textWidth), side })))
      .filter(box => box.left >= 0 && box.right <= width && box.top >= 0 && box.bottom <= height)
      .filter(box => !placed.some(other => overlap(box, other)))
    const clear = free.find(box => !markers.some(m => m.of !== label && overlap(box, m)))
    const chosen = clear ?? (label.bold || label.side ? free[0] : undefined)
    if (!chosen) continue
    if (!label.centred) sides.set(label.id ?? label.text, chosen.side)
    if (placed.push(chosen) === MOST) break
  }
  return placed
}

export function labelElement(label, look) {
  const text = svgElement("text", {
    x: label.x, y: label.y, dy: "0.35em", "text-anchor": "middle", fill: label.colour ?? look.text,
    "font-family": look.font, "font-size": fontSize(label), "font-weight": label.bold ? 600 : 400,
    stroke: look.paper, "stroke-width": 3, "stroke-linejoin": "round", "paint-order": "stroke",
  })
  text.textContent = label.text
  return text
}
