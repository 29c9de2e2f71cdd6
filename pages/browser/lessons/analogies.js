// @ts-nocheck: this has no types, though scripts that are checked import it.
import { BLUE, GREY, ORANGE, RED, along, fitted, plane, scene } from "../board.js"
import { analogy, between, distance, negative, norm, plus, within } from "../hyperbolic.js"

const WORDS = { A: "A: marriage", B: "B: engagement", C: "C: parenthood" }

export default scene(board => {
  const points = { A: [0.2, -0.5], B: [-0.45, -0.4], C: [-0.15, 0.3] }

  return () => {
    const { A, B, C } = points
    const numbers = {}
    board.disk([710, 180], 176)
    const flat = fitted(240, 180, 176, [A, B, C, analogy(A, B, C, 0)], [75, 42, 400, 330])
    for (const [name, { to, from }, c] of [["plane", flat, 0], ["disk", plane(710, 180, 176), 1]]) {
      const D = analogy(A, B, C, c)
      const length = c ? distance : (p, q) => norm(plus(p, negative(q)))
      const side = (p, q) => along(t => to(between(p, q, t, c)))
      for (const [p, q] of [[B, C], [A, D]]) board.line(side(p, q), ORANGE, 3, "7 8")
      for (const [p, q] of [[B, A], [C, D]]) board.arrow(side(p, q), BLUE)
      board.dot(to(D), 8, RED)
      board.label("A − B + C", to(D), { colour: RED, bold: true })
      for (const [letter, words] of Object.entries(WORDS)) {
        board.handle(`${letter} in the ${name}`, to(points[letter]), GREY, at => (points[letter] = within(from(at), 0.88)))
        board.label(words, to(points[letter]))
      }
      const lengths = [length(B, A), length(C, D), length(B, C), length(A, D)]
      const [step, carried, near, far] = lengths.map(value => value.toFixed(2))
      board.text(`steps ${step} and ${carried}`, [to([0, 0])[0] - 12, 382], { colour: BLUE, anchor: "end", bold: true, size: 20 })
      board.text(`sides ${near} and ${far}`, [to([0, 0])[0] + 12, 382], { colour: ORANGE, anchor: "start", bold: true, size: 20 })
      numbers[`${name} step gap`] = lengths[1] - lengths[0]
      numbers[`${name} side gap`] = lengths[3] - lengths[2]
    }
    return numbers
  }
}, 500)
