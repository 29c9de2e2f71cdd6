import { FONT } from "../frame.js"
import { widthOf } from "../labels.js"

const LINE = 18
const DOT = 14

/**
 * A column in the corner that a disk leaves free, or else rows, which end at `top`.
 * @param {{ text: string, colour?: string }[]} legend
 * @param {number} width
 * @param {number} height
 * @param {boolean} curved
 */
export function layOutLegend(legend, width, height, curved) {
  const lengths = legend.map(({ text }) => widthOf(text, `12px ${FONT}`))
  /** @type {(length: number, row: number) => boolean} */
  const clearsDisk = (length, row) =>
    Math.hypot(Math.max(0, width / 2 - length - 2 * DOT), height / 2 - LINE * (row + 1)) > height / 2
  const beside = curved && width > height && LINE * legend.length < height && lengths.every(clearsDisk)
  let left = 3
  let y = LINE / 2
  const entries = legend.map(({ text, colour }, i) => {
    const indent = colour ? DOT : 0
    if (i && (beside || left + indent + lengths[i] + 3 > width)) [left, y] = [3, y + LINE]
    const entry = { text, colour, dot: [left + 5, y], x: left + indent + lengths[i] / 2, y }
    left += indent + lengths[i] + DOT
    return entry
  })
  return { legend: entries, top: beside || !legend.length ? 0 : y + LINE / 2 }
}
