// The box that takes a formula, with its picture, its answer, and whether to believe that.
import mountFormula from "../../analogy/formula.js"
import { element } from "../../frame.js"
import { scaled } from "../../geometry.js"
import { ordinal, quoted, short } from "../../phrases.js"
import { suggest } from "../../suggestions.js"
import { InputError } from "../names.js"
import { button, figure, main, note, part, ranking, status, text, textBox } from "../page.js"
import { ask, judge } from "./answers.js"
import { parse, quote } from "./parser.js"
import { leavesOf, textOf } from "./values.js"

/** @import { Answers, RandomQuestions } from "./answers.js" */
/** @import { Space } from "./space.js" */
/** @import { Encoder } from "./values.js" */
/**
 * @typedef {object} Data
 * @property {RandomQuestions} random
 * @property {string} formula The latest that was asked.
 * @property {string[]} examples
 * @property {string[]} doubts For each name, why it is not to be trusted.
 * @property {Record<"analogy" | "sum", string[]>} reading How each kind of picture is read.
 */

const LISTED = 5
const MOST_NAMED = 3
const LONGEST_EXAMPLE = 60

/** @type {(data: Data, space: Space, encode?: Encoder) => void} */
export function showAsk(data, space, encode) {
  const form = element("form", main, { className: "live-formula" })
  const input = textBox(form, "Formula", "a - b + c, or: b is to a as c is to")
  button(form, "Answer", () => {}, { type: "submit" })
  suggest(input, part(form, "live-hanger"), space.names.map(name => quote(space.spellings.asTyped(name))))
  const examples = part(main, "live-examples")
  const none = "We found no analogy that works in these vectors, so none is suggested."
  text("p", examples, "e2v-caption", data.examples.length ? "Picked because they work:" : none)
  for (const example of data.examples) button(examples, short(example, LONGEST_EXAMPLE), () => answer(example))
  const columns = part(main, "live-columns live-words-first")
  const words = part(columns, "live-stack")
  const draw = figure(columns, "analogy", mountFormula)
  const said = status(words)
  const details = part(words, "live-stack")
  const doubtOf = (/** @type {string} */ name) => data.doubts[space.index(name)] ?? ""

  /** @param {string} typed */
  function answer(typed) {
    data.formula = input.value = typed
    said.replaceChildren()
    details.replaceChildren()
    try {
      if (!typed.trim()) throw new InputError("Type a formula, and press Enter.")
      show(ask(parse(typed, space), space, encode))
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      draw(null)
      element("p", said, { className: "e2v-note e2v-error", textContent: error.message })
    }
  }

  /** @param {Answers} answers */
  function show(answers) {
    const { formula, own, moves, corners, result, best, ranked, score } = answers
    const verdict = judge(answers, data.random)
    text("h2", said, "e2v-riddle", `Answer: ${best}`)
    if (verdict) note(said, verdict.sentence, verdict.convincing ? "good" : "warning")
    const weak = [...own, best].filter(name => doubtOf(name) && !(verdict && space.untrained.includes(name)))
    const doubts = weak.slice(0, MOST_NAMED).map(name => `Take care, since “${name}” is ${doubtOf(name)}.`)
    text("p", details, "e2v-paragraph", [ofGuess(answers), ofNeighbours(best, verdict), ...doubts].join(" "))
    const rows = ranked.slice(0, LISTED).map(name => ({ name, remark: doubtOf(name), score: score(name) }))
    ranking(details, rows, [`Nearest ${space.noun}s to the result`, "Cosine"])
    text("p", details, "e2v-caption", smallPrint(answers).join(" "))

    const gap = space.geometry.distance(result, space.vector(best)).toFixed(2)
    const usual = verdict ? `, and a random question's is ${data.random.gap.toFixed(2)}` : ""
    const under = [`The dotted gap to “${best}” is ${gap} long${usual}.`, ...data.reading[verdict ? "analogy" : "sum"]]
    draw({
      curvature: space.geometry.curvature,
      texts: corners ? formula.terms.map(term => term.text) : ["origin", ...moves.map(move => move.text)],
      stops: corners ?? [scaled(result, 0), ...moves.map(move => move.point)],
      result,
      best,
      answer: space.vector(best),
      convincing: verdict && verdict.convincing,
      usualGap: verdict ? data.random.gap : 0,
    }, { title: `${textOf(formula)} ≈ ${best}`, under })
  }

  form.onsubmit = event => (event.preventDefault(), answer(input.value))
  answer(data.formula)
}

/** @param {Answers} answers */
function ofGuess({ formula: { guess }, own, ranked }) {
  if (guess === undefined) return ""
  if (own.includes(guess)) return `Your guess, “${guess}”, is in the formula, so it cannot be the answer.`
  if (!ranked.includes(guess)) return `Your guess, “${guess}”, is only a form of a word in the formula.`
  return `Your guess, “${guess}”, comes ${ordinal(ranked.indexOf(guess) + 1)}.`
}

/** @type {(best: string, verdict: ReturnType<typeof judge>) => string} */
function ofNeighbours(best, verdict) {
  if (!verdict) return ""
  const simply = verdict.neighbours.find(({ name }) => name === best)
  if (simply) return `A plain neighbour would have done: it is the nearest to “${simply.of}”.`
  const pairs = new Set(verdict.neighbours.map(({ of, name }) => `to “${of}” is “${name}”`))
  const opening = verdict.convincing ? "The arithmetic was needed:" : "With no arithmetic,"
  return `${opening} the nearest ${[...pairs].join(", and ")}.`
}

/** @param {Answers} answers */
function smallPrint({ space, formula, own, best, passedOver, score }) {
  const phrases = leavesOf(formula).flatMap(({ body }) => ("mean" in body && body.mean.length > 1 ? [body.mean] : []))
  const lines = phrases.map(names => `“${names.join(" ")}” is the mean of ${quoted(names)}.`)
  const forms = passedOver.slice(0, MOST_NAMED)
  const which = forms.length === 1 ? "is a mere form, and was" : "are mere forms, and were"
  if (forms.length) lines.push(`${quoted(forms)} ${which} passed over.`)
  const winner = own.reduce((a, b) => (score(b) > score(a) ? b : a))
  if (score(winner) > score(best)) lines.push(`The formula's own ${space.noun}s may not answer, or “${winner}” would win.`)
  return lines
}
