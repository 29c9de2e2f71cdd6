// A map in the plane or the disk, with what is picked on it.
// Its handlers are `pick(rows)` and `clear()`.
import { ACCENT } from "./canvas/drawing.js"
import { Canvas } from "./canvas/index.js"
import { isPosing, picture } from "./frame.js"

/** @import { Data, Entry, Path } from "./canvas/scene.js" */
/**
 * @typedef {object} Picks What a map's data has, beside a scene with a label for each point.
 * @property {number[]} [near] The rows of the last pick's nearest neighbours.
 * @property {boolean} [legendOnPage] Whether the page has it, so that only a download draws it.
 */

class MapCanvas extends Canvas {
  /** @type {Entry[] | undefined} */
  downloadLegend

  /** @param {Data & Picks} data */
  update(data) {
    const { picked = [], near = [], paths = [], labels = [] } = data
    const last = picked.slice(-1)
    // A pick lights its own paths in the same red, so dashes tell the two kinds apart.
    const red = { width: 1.5, colour: ACCENT, dash: paths.length ? "2 5" : undefined }
    /** @type {Path[]} */
    const joins = near.map(row => ({ through: [...last, row], ...red }))
    if (picked.length === 2) joins.push({ through: picked, width: 2.5, colour: "currentColor" })
    const first = new Set([...picked, ...near])
    this.downloadLegend = data.legendOnPage ? data.legend : undefined
    super.update({
      ...data,
      lights: true,
      paths: [...paths, ...joins],
      labels: [
        ...[...first].map(row => ({ ...labels[row], bold: true })),
        ...labels.filter((_, row) => !first.has(row)),
      ],
    })
  }

  drawing() {
    if (this.downloadLegend) this.scene.legend = isPosing(this.box) ? this.downloadLegend : []
    return super.drawing()
  }
}

export default picture(box => new MapCanvas(box))
