// A formula's answer and its verdict, by the rules of `answers.py` and `verdict.py`.
import { cosine, minus, norm, plus } from "../../geometry.js"
import { grouped, quoted } from "../../phrases.js"
import { InputError } from "../names.js"
import { asAnalogy, movesOf, namesOf, valueOf } from "./values.js"

/** @import { Vector } from "../../geometry.js" */
/** @import { Formula } from "./parser.js" */
/** @import { Space } from "./space.js" */
/** @import { Encoder } from "./values.js" */
/** @typedef {ReturnType<typeof ask>} Answers */
/** @typedef {{ fits: number[], gap: number, exact: number }} RandomQuestions How they fare on this space. */

const ASKED_FOR = 0.2
const ASKED_BY_FORMS = 0.04
const CLOSE_AS_FORMS = 0.6
const LEVEL = 0.05
const GAP_POWER = 2.5

/** The lesser cosine between opposite sides. @param {Vector[]} four */
const parallelism = ([a, b, c, d]) =>
  Math.min(cosine(minus(a, b), minus(d, c)), cosine(minus(c, b), minus(d, a)))

/** Whether it is a form of an input, and not one that the analogy asks for. @type {(space: Space, name: string, own: string[], corners?: Vector[]) => boolean} */
function isMereForm(space, name, own, corners) {
  if (!own.some(other => space.isForm(name, other))) return false
  if (!corners) return true
  if (own.length === 3 && space.repeatsInflection([...own, name])) return false
  const [a, b, c] = corners
  const d = space.tangent(name)
  const partner = cosine(c, d) > cosine(a, d) ? a : c
  return parallelism([a, b, c, d]) < (cosine(partner, b) >= CLOSE_AS_FORMS ? ASKED_BY_FORMS : ASKED_FOR)
}

/** @type {(space: Space, scores: Float64Array, own: string[]) => string[]} */
const othersBestFirst = ({ names }, scores, own) =>
  [...names.keys()].sort((a, b) => scores[b] - scores[a]).map(row => names[row]).filter(name => !own.includes(name))

/**
 * @param {Formula} asked
 * @param {Space} space
 * @param {Encoder} [encode]
 */
export function ask(asked, space, encode) {
  if (namesOf(asked).length === space.names.length) {
    throw new InputError("The formula uses every name, so none is left to answer with.")
  }
  const moves = movesOf(asked, space, encode)
  const result = moves[moves.length - 1].point
  const analogy = asAnalogy(asked, space)
  if (!analogy && norm(result) < 1e-9) {
    throw new InputError("The formula comes to zero, which has no direction. Add a term.")
  }
  const formula = analogy ?? asked
  const own = namesOf(formula)
  const corners = analogy?.terms.map(term => valueOf(term, space))
  const tangents = corners?.map(space.geometry.logmap0)
  const scores = space.scores(result)
  const others = othersBestFirst(space, scores, own)
  const allowed = others.filter(name => !isMereForm(space, name, own, tangents))
  const ranked = allowed.length ? allowed : others
  const [best] = ranked
  const passedOver = others.slice(0, others.indexOf(best))
  const score = (/** @type {string} */ name) => scores[space.index(name)]
  return { space, formula, own, moves, result, corners, tangents, ranked, best, passedOver, score }
}

/** What a point gives with no arithmetic, by the same rules. @type {(answers: Answers, point: Vector) => string | undefined} */
function nearestTo({ space, own, best }, point) {
  const scores = space.scores(point)
  scores[space.index(best)] -= 1e-9 // to win a tie would be luck
  return othersBestFirst(space, scores, own).find(name => name === best || !isMereForm(space, name, own))
}

/** How parallel the sides are, over a power of the gap. @param {Vector[]} four */
function fitOf(four) {
  const [a, b, c, d] = four
  const size = Math.max(four.map(norm).reduce((sum, length) => sum + length) / 4, 1e-12)
  const gap = norm(minus(plus(minus(a, b), c), d)) / size
  return Math.max(parallelism(four), 0) / Math.max(gap, 1e-3) ** GAP_POWER
}

/**
 * Null for a formula that is no analogy.
 * @param {Answers} answers
 * @param {RandomQuestions} random
 */
export function judge(answers, { fits, exact }) {
  const { space, formula, own, best, corners, tangents } = answers
  if (!corners || !tangents) return null
  const four = [...tangents, space.tangent(best)]
  const fit = fitOf(four) * (1 - 1e-9)
  const chance = (1 + fits.filter(other => other >= fit).length) / (1 + fits.length)
  const isExact = parallelism(four) > exact && space.matrix.width > 1
  const untrained = [...own, best].filter(name => space.untrained.includes(name))
  const convincing = (chance <= LEVEL || isExact) && !untrained.length
  const neighbours = [0, 2].map(place => ({ of: formula.terms[place].text, name: nearestTo(answers, corners[place]) }))
  return { convincing, chance, neighbours, sentence: inWords(chance, convincing, untrained) }
}

/** @type {(chance: number, convincing: boolean, untrained: string[]) => string} */
function inWords(chance, convincing, untrained) {
  if (untrained.length) {
    const why = "An event stays untrained if nothing ever follows it."
    return `This means nothing, because training never shaped ${quoted(untrained)}. ${why}`
  }
  const unit = 1 / chance < 20 ? 1 : 10 ** Math.floor(Math.log10(1 / chance))
  const odds = `1 in ${grouped(unit * Math.floor((1 / chance + 1e-9) / unit))} random questions fits this well.`
  if (chance <= LEVEL) return `This is convincing. Only ${odds}`
  if (convincing) return `This is convincing. It is all but exact, though among so few names ${odds}`
  return `This could be chance. ${chance > 0.5 ? "Most random questions fit this well." : `About ${odds}`}`
}
