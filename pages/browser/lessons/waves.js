// @ts-nocheck: this has no types, though scripts that are checked import it.
import { BLUE, GREEN, GREY, ORANGE, PINK, along, scene, steps } from "../board.js"

const SAMPLES = 96
const [LEFT, WIDTH, MIDDLE, HEIGHT] = [540, 440, 190, 140]
const COLOURS = [BLUE, GREEN, PINK, ORANGE]
const wave = (k, i) => Math.cos((Math.PI * k * (i + 0.5)) / SAMPLES)

export default scene(board => {
  const time = board.slider("Time", 0, 15, 0.25, 5)
  const count = board.slider("Waves", 0, 24, 1, 2)
  const curve = steps(SAMPLES, i => 0.55 * Math.tanh((i - 40) / 5) + 0.3 * Math.exp(-(((i - 72) / 6) ** 2)))
  let last = [0, curve[0]]

  function counter() {
    const x = t => 95 + 20 * t
    const digits = Math.floor(time()).toString(2).padStart(4, "0")
    board.text(`${Math.floor(time())} in binary is ${digits}`, [255, 18], { bold: true, size: 20 })
    COLOURS.forEach((colour, bit) => {
      const [period, y] = [2 ** (bit + 1), 85 + 82 * bit]
      // Shifted by half a step, so that each whole time falls on its digit's side of zero.
      const level = t => -Math.sin((2 * Math.PI * (t + 0.5)) / period)
      board.line(steps(16, t => [0, 1].map(end => [x(t + end - 0.5), y + ((t >> bit) & 1 ? -26 : 26)])).flat(), GREY, 1.5)
      board.line(along(t => [x(16 * t - 0.5), y - 26 * level(16 * t - 0.5)], 160), colour)
      board.dot([x(time()), y - 26 * level(time())], 7, colour)
      board.text(`period ${period}`, [2, y], { anchor: "start", size: 16 })
      board.text(digits[3 - bit], [425, y], { size: 22, bold: true })
      board.text(level(time()).toFixed(2), [492, y], { anchor: "end", colour, bold: true })
    })
    board.line([[x(time()), 45], [x(time()), 370]], GREY, 1.5, "4 5")
  }

  function sketch([x, y], fresh) {
    const clamp = (value, low, high) => Math.max(low, Math.min(high, value))
    const here = [clamp(Math.round(((x - LEFT) / WIDTH) * (SAMPLES - 1)), 0, SAMPLES - 1), clamp((MIDDLE - y) / HEIGHT, -1, 1)]
    const [from, level] = fresh ? here : last
    const span = Math.abs(here[0] - from)
    for (let i = 0; i <= span; i++) curve[from + i * Math.sign(here[0] - from)] = level + (here[1] - level) * (span ? i / span : 1)
    last = here
  }

  return () => {
    counter()
    const sizes = steps(count() + 1, k => (curve.reduce((sum, y, i) => sum + y * wave(k, i), 0) * (k ? 2 : 1)) / SAMPLES)
    const fit = steps(SAMPLES, i => sizes.reduce((sum, size, k) => sum + size * wave(k, i), 0))
    const error = Math.sqrt(curve.reduce((sum, y, i) => sum + (y - fit[i]) ** 2, 0) / SAMPLES)
    const drawn = values => values.map((y, i) => [LEFT + (WIDTH * i) / (SAMPLES - 1), MIDDLE - HEIGHT * y])
    board.text("Draw a curve here", [760, 18], { bold: true, size: 20 })
    board.bar(LEFT, MIDDLE - HEIGHT, WIDTH, 2 * HEIGHT, "#8A919C1c")
    sizes.forEach((size, k) => k && board.line(drawn(steps(SAMPLES, i => size * wave(k, i))), "#8A919C77", 1))
    board.line(drawn(curve), ORANGE, 6)
    board.line(drawn(fit), BLUE, 3)
    const pen = drawn(curve)[last[0]]
    board.dot(pen, 7, ORANGE)
    board.pad("curve", LEFT, MIDDLE - HEIGHT, WIDTH, 2 * HEIGHT, sketch, pen)
    board.text(`A constant and ${count()} wave${count() === 1 ? "" : "s"} miss it by ${error.toFixed(3)}`, [760, 360], { size: 20, colour: BLUE, bold: true })
    return { time: time(), waves: count(), error }
  }
}, 510)
