// @ts-nocheck: this has no types, though scripts that are checked import it.
import { BLUE, GREEN, GREY, ORANGE, scene } from "../board.js"

const SETTINGS = ["exact", "8", "4", "2", "1", "0.5"]
const titled = name => ({ exact: "no clip", gated: "gate" })[name] ?? `clip ${name}`

export default scene(board => {
  const tightness = board.slider("Tighten the clip", 0, SETTINGS.length - 1, 1, 0)
  const gated = board.tick("Use the gate")

  function trade(results, chosen) {
    const losses = Object.values(results).map(result => result.loss)
    const [low, high] = [Math.min(...losses, 2) - 0.1, Math.max(...losses, 2) + 0.1]
    const place = ({ additivity, loss }) => [610 + 340 * Math.max(0, additivity), 320 - (260 * (loss - low)) / (high - low)]
    board.text("The trade-off", [780, 20], { bold: true, size: 20 })
    board.line([[610, 50], [610, 330], [970, 330]], GREY, 1.5)
    for (const tick of [0, 0.5, 1]) board.text(tick, [610 + 340 * tick, 347], { size: 15 })
    for (const loss of [1.5, 2].filter(loss => loss > low)) board.text(loss.toFixed(1), [588, place({ additivity: 0, loss })[1]], { size: 15 })
    board.text("likeness to the plain sum (cosine)", [790, 376], { size: 17 })
    board.text("loss: lower predicts better", [620, 55], { anchor: "start", size: 17, colour: GREY })
    board.line(SETTINGS.filter(name => results[name]).map(name => place(results[name])), GREY, 1.5)
    for (const [name, result] of Object.entries(results)) board.dot(place(result), name === chosen ? 12 : 6, name === "gated" ? GREEN : ORANGE)
    if (results[chosen]) board.label(`loss ${results[chosen].loss.toFixed(2)}`, place(results[chosen]), { bold: true })
    for (const name of ["exact", "gated"].filter(name => results[name])) {
      board.label(titled(name), place(results[name]), { size: 16, colour: GREY })
    }
  }

  return ({ results }) => {
    const chosen = gated() ? "gated" : SETTINGS[tightness()]
    const result = results[chosen]
    board.text(`How much of each event is left, with ${titled(chosen)}`, [280, 20], { bold: true, size: 20 })
    board.line([[30, 330], [530, 330]], GREY, 1.5)
    board.text("first of ten events", [35, 352], { anchor: "start", size: 17 })
    board.text("latest", [525, 352], { anchor: "end", size: 17 })
    if (!result) board.text("training this model…", [280, 200], { colour: GREY, size: 22 })
    result?.kept.forEach((share, i) => {
      const height = (250 * share) / Math.max(1, ...result.kept)
      board.bar(35 + 50 * i, 330 - height, 40, height, gated() ? GREEN : BLUE)
      board.text(`${Math.round(100 * share)}%`, [55 + 50 * i, 316 - height], { size: 15 })
    })
    trade(results, chosen)
    return { models: Object.keys(results).length, loss: result?.loss, additivity: result?.additivity, oldest: result?.kept[0] }
  }
}, 560)
