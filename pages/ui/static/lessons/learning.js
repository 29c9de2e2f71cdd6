// The race on the tree, a frame an epoch. The two arrows are all that the models learn of L and R.
import { GREY, scene } from "../board.js"
import { drawModel, frameBetween } from "../model_drawing.js"

/** @typedef {import("../model_drawing.js").Frame & { named: number, loss: number }} Frame */
/** @typedef {{ name: string, leaves: number, scene: import("../model_drawing.js").Scene, frames: Frame[] }} Lane */

const EPOCHS = 40
const SECONDS = 10
const SIZE = { width: 470, height: 360 }

export default scene((/** @type {any} */ board) => {
  const epoch = board.player("Epoch", EPOCHS, SECONDS)
  const sides = [new Map(), new Map()]

  /** @type {(lane: Lane, place: number) => Frame} */
  function draw({ name, leaves, scene: shown, frames }, place) {
    const position = (epoch() / EPOCHS) * (frames.length - 1)
    const before = frames[Math.floor(position)]
    const frame = frameBetween(before, frames[Math.ceil(position)], position % 1)
    const { shapes, names, pixel } = drawModel(shown, frame, { ...SIZE, look: board.look(), fitting: 1, sides: sides[place] })
    const left = 15 + 500 * place
    board.group(left).append(...shapes)
    for (const [i, { parent }] of shown.histories.entries()) {
      if (parent !== 0) continue
      const ends = [frame.states[0], frame.states[i]].map(pixel)
      board.arrow(ends.map(([x, y]) => [x + left, y]), board.look().text, 3, "", 14)
    }
    board.group(left).append(names)
    const words = `${name}: ${before.named} of ${leaves} leaves, loss ${before.loss.toFixed(2)}`
    board.text(words, [left + SIZE.width / 2, 382], { bold: true, size: 22 })
    return before
  }

  return (/** @type {{ results: { lanes?: Lane[] } }} */ { results: { lanes } }) => {
    if (!lanes) {
      board.text("training both models…", [500, 200], { colour: GREY, size: 22 })
      return {}
    }
    const [plane, disk] = lanes.map(draw)
    return { epoch: epoch(), "plane leaves": plane.named, "disk leaves": disk.named, "plane loss": plane.loss, "disk loss": disk.loss }
  }
}, 500)
