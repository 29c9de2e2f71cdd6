// @ts-nocheck: this has no types, though scripts that are checked import it.
import { BLUE, GREEN, GREY, ORANGE, PINK, RED, fitted, scene } from "../board.js"
import { negative, plus, scaled, within } from "../hyperbolic.js"

export default scene(board => {
  const events = [
    { name: "school", step: [1.2, 1.7], colour: ORANGE }, { name: "job", step: [2.2, 0.6], colour: BLUE },
    { name: "marriage", step: [1.3, -0.9], colour: PINK }, { name: "travel", step: [2.4, -0.5], colour: GREEN },
  ]
  const first = [...events]
  const path = order => order.reduce((points, event) => [...points, plus(points.at(-1), event.step)], [[0, 0]])
  board.button("Shuffle the order", () => events.push(...events.splice(Math.floor(Math.random() * 3), 1)))
  const undone = board.tick("Subtract the job")

  return () => {
    const points = path(events)
    const withoutJob = path(first.filter(event => event !== first[1]))
    const all = [...points, ...path(first), ...(undone() ? withoutJob : [])]
    // The start slides over to make room, and only then does the picture shrink.
    const share = axis => {
      const [low, high] = [Math.min, Math.max].map(end => end(...all.map(point => point[axis])))
      return -low / (high - low || 1)
    }
    const { to, from } = fitted(130 + 780 * share(0), 300 - 250 * share(1), 90, all, [70, 30, 940, 335])
    board.line(path(first).map(to), GREY, 2, "3 7")
    events.forEach((event, i) => {
      board.arrow([points[i], points[i + 1]].map(to), event.colour, 5)
      board.handle(event.name, to(points[i + 1]), event.colour, at => (event.step = within(plus(from(at), negative(points[i])), 4)))
    })
    events.forEach((event, i) => board.text(event.name, to(plus(points[i], scaled(event.step, 0.45))), { size: 20, bold: true }))
    let end = points.at(-1)
    if (undone()) {
      const back = plus(end, negative(first[1].step))
      board.arrow([end, back].map(to), RED, 4, "8 8")
      board.text("− job", plus(to(scaled(plus(end, back), 0.5)), [0, 28]), { colour: RED, bold: true })
      board.line(withoutJob.map(to), RED, 2, "3 7")
      end = back
    }
    board.dot(to([0, 0]), 7)
    board.text("start", plus(to([0, 0]), [-36, 0]))
    board.ring(to(end), 19)
    const sum = events.map(event => event.name).join(" + ") + (undone() ? " − job" : "")
    board.text(`${sum} = (${end[0].toFixed(1)}, ${end[1].toFixed(1)})`, [500, 380], { size: 22 })
    return { x: end[0], y: end[1], order: events.map(event => event.name).join(" ") }
  }
})
