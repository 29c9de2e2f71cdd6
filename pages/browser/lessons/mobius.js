import { BLUE, GREEN, GREY, ORANGE, RED, along, fitted, scene } from "../board.js"
import { add, between, negative, norm, plus, undo, within } from "../hyperbolic.js"

export default scene(board => {
  const arrows = { a: [0.55, -0.2], b: [-0.05, 0.6] }
  const curvature = board.slider("Curvature", 0, 1, 0.01, 1)
  const undoing = board.tick("Undo b")

  return () => {
    const [c, { a, b }] = [curvature(), arrows]
    const [ab, ba] = [add(a, b, c), add(b, a, c)]
    const [printed, undone] = [add(ab, negative(b), c), undo(ab, b, c)]
    const { to, from } = fitted(330, 200, 195, [a, b, ab, ba, printed], [70, 45, 570, 350])
    const step = (start, end, colour, dash) => board.arrow(along(t => to(between(start, end, t, c))), colour, 4, dash)
    const label = (words, point, colour, [dx, dy]) => board.text(words, plus(to(point), [dx, dy]), { colour, bold: true, size: 20 })
    const gap = (p, q) => norm(plus(p, negative(q)))
    board.disk(to([0, 0]), (to([1, 0])[0] - 330) / Math.sqrt(Math.max(c, 0.01)))
    step([0, 0], a, BLUE)
    step([0, 0], b, ORANGE)
    step(a, ab, ORANGE)
    if (undoing()) {
      step(ab, printed, RED, "7 8")
      board.ring(to(undone), 20, GREEN)
      label("⊕ (−b)", printed, RED, [52, 8])
      label("⊟ b", undone, GREEN, [10, 38])
    } else {
      step(b, ba, BLUE)
      label("b ⊕ a", ba, undefined, [-8, -22])
    }
    label("a ⊕ b", ab, undefined, [42, 4])
    for (const [name, colour] of [["a", BLUE], ["b", ORANGE]]) {
      board.handle(name, to(arrows[name]), colour, at => (arrows[name] = within(from(at), 0.9)))
      label(name, arrows[name], colour, [-26, 14])
    }
    board.dot(to([0, 0]), 5, GREY)
    const numbers = { "a ⊕ b from b ⊕ a": gap(ab, ba), "(a ⊕ b) ⊕ (−b) from a": gap(printed, a), "(a ⊕ b) ⊟ b from a": gap(undone, a) }
    board.text(`Gaps, at curvature ${c ? "−" : ""}${c.toFixed(2)}`, [670, 120], { anchor: "start", bold: true, size: 22 })
    Object.entries(numbers).forEach(([name, value], i) => {
      board.text(name, [670, 170 + 42 * i], { anchor: "start", size: 20, colour: [undefined, RED, GREEN][i] })
      board.text(value.toFixed(2), [975, 170 + 42 * i], { anchor: "end", size: 22, bold: true })
    })
    return numbers
  }
}, 640)
