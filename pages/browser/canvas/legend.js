import { FONT } from "../frame.js"
import { widthOf } from "../labels.js"

/** @import { Entry, Place } from "./scene.js" */

export const LINE = 18
const DOT = 14

/**
 * A column in the corner that a disk leaves free, or else rows, which end at `top`.
 * @param {Entry[]} legend
 * @param {number} width
 * @param {number} height
 * @param {boolean} curved
 */
export function layOutLegend(legend, width, height, curved) {
  const lengths = legend.map(({ text }) => widthOf(text, `12px ${FONT}`))
  /** @type {(length: number, row: number) => boolean} */
  function clearsDisk(length, row) {
    const [right, bottom] = [length + 2 * DOT, LINE * (row + 1)]
    const fromCentre = Math.hypot(Math.max(0, width / 2 - right), height / 2 - bottom)
    return bottom < height && fromCentre > height / 2
  }
  const beside = curved && width > height && lengths.every(clearsDisk)
  let left = 3
  let y = LINE / 2
  const entries = legend.map(({ text, colour, styles }, i) => {
    const indent = colour ? DOT : 0
    if (i && (beside || left + indent + lengths[i] + 3 > width)) [left, y] = [3, y + LINE]
    const dot = [left + 5, y]
    const x = left + indent + lengths[i] / 2
    const span = `M${left} ${y}h${indent + lengths[i]}`
    /** @type {(pixel: Place) => boolean} */
    const holds = ([u, v]) => u > dot[0] - 5 && u < x + lengths[i] / 2 && Math.abs(v - dot[1]) < LINE / 2
    left += indent + lengths[i] + DOT
    return { text, x, y, small: true, dot, span, fill: colour ?? "none", styles, holds }
  })
  return { legend: entries, top: beside || !legend.length ? 0 : y + LINE / 2 }
}
