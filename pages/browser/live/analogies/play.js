// Puzzles. Every line of play was worked out when the page was made, so this only looks them up.
import mountPuzzle from "../../analogy/puzzle.js"
import { element } from "../../frame.js"
import { readable, short } from "../../phrases.js"
import { button, figure, main, note, part, status, text } from "../page.js"

/** @import { Stop } from "../../analogy/puzzle.js" */
/** @import { About } from "../page.js" */
/** @typedef {Stop & { status: string[] }} Line */
/**
 * @typedef {object} Puzzle
 * @property {string} task
 * @property {string[]} cards
 * @property {string} goal
 * @property {number} furthest
 * @property {Record<string, Line>} lines By the places of their cards, such as "052".
 * @property {string} solution
 * @property {string[]} shown The status when the solution was shown, and not found.
 * @property {About} about
 */

const LONGEST_NAME = 22
let number = 0

/** @param {Puzzle[]} puzzles */
export function showPlay(puzzles) {
  const task = text("h2", main, "e2v-riddle", "")
  const columns = part(main, "live-columns live-words-first")
  const words = part(columns, "live-stack")
  const draw = figure(columns, "puzzle", mountPuzzle)
  const said = status(words)
  const hand = part(words, "live-cards")
  const cards = puzzles[0].cards.map((_, place) => button(hand, "", () => play(line + place)))
  const steps = element("ol", words, { className: "e2v-steps" })
  const actions = part(words, "live-row")
  const back = button(actions, "Take back", () => play(line.slice(0, -1)))
  button(actions, "Show me", () => play(puzzles[number].solution, true))
  button(actions, "Another puzzle", () => ((number = (number + 1) % puzzles.length), play("")))
  let line = ""

  /** @param {string} played */
  function play(played, isShown = false) {
    const focused = document.activeElement
    line = played
    const { lines, goal, furthest, solution, ...puzzle } = puzzles[number]
    const route = Array.from({ length: line.length + 1 }, (_, moves) => lines[line.slice(0, moves)])
    const isOver = !lines[line].rank || line.length === solution.length
    task.textContent = readable(`Puzzle ${number + 1} of ${puzzles.length}: get ${puzzle.task}`)
    said.replaceChildren()
    const [sentence, tone] = isShown ? puzzle.shown : lines[line].status
    note(said, sentence, tone)
    cards.forEach((card, place) => {
      card.textContent = readable(puzzle.cards[place])
      card.disabled = isOver || line.includes(String(place))
    })
    back.disabled = !line
    if (focused?.matches(":disabled")) [...cards, back].find(one => !one.disabled)?.focus()
    steps.replaceChildren()
    route.slice(1).forEach((there, move) => {
      const asked = `${short(route[move].name, LONGEST_NAME)} ${puzzle.cards[Number(line[move])]}`
      const step = element("li", steps, { textContent: readable(`${asked} ≈ `) })
      element("b", step, { textContent: readable(short(there.name, LONGEST_NAME)) }).after(" ")
      element("small", step, { textContent: there.is_convincing ? "convincing" : "could be chance" })
    })
    for (let left = solution.length - line.length; left && !isOver; left--) element("li", steps, { textContent: "…" })
    draw({ route, goal, furthest }, puzzle.about)
  }

  play("")
}
