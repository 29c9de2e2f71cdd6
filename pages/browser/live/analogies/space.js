// Named vectors, and which of their names are forms of one another, as `space.py` and `forms.py` say.
import { cosine, geometryOf, norm, unit } from "../../geometry.js"
import { matrix, rowOf, times } from "../arrays.js"
import { Spellings, casefold } from "../names.js"

/** @import { Vector } from "../../geometry.js" */
/** @import { Packed } from "../arrays.js" */
/** @typedef {{ names: string[], vectors: Packed, curvature: number, noun: string, untrained: string[] }} Data */

const HAIR = 1e-12
const ENDING = /(?<=....)..?$|(?<=...)[ey]$/u // as of ital-y, walk-ed and cit-y
const LEAST_COSINE = 0.3

export class Space {
  /** @param {Data} data */
  constructor({ names, vectors, curvature, noun, untrained }) {
    this.names = names
    this.noun = noun
    this.untrained = untrained
    this.geometry = geometryOf(curvature)
    this.matrix = matrix(vectors)
    this.rows = new Map(names.map((name, row) => [name, row]))
    this.spellings = new Spellings(names, noun)
    this.lengths = names.map((_, row) => norm(rowOf(this.matrix, row)))
    this.longest = this.lengths.reduce((a, b) => Math.max(a, b)) || 1
  }

  /** @param {string} name */
  index = name => Number(this.rows.get(name))
  /** @param {string} name */
  vector = name => rowOf(this.matrix, this.index(name))
  /** @param {string} name */
  tangent = name => this.geometry.logmap0(this.vector(name))

  /** Cosines. Of names in one direction, the nearest in length is a hair ahead. @param {Vector} point */
  scores(point) {
    const { lengths, longest } = this
    const length = norm(point)
    return times(this.matrix, unit(point)).map((product, row) =>
      product / Math.max(lengths[row], 1e-12) - (HAIR * Math.abs(length - lengths[row])) / longest)
  }

  /** Forms are spelled alike and lie close. Events have none. @type {(name: string, other: string) => boolean} */
  isForm = (name, other) =>
    this.noun !== "event"
    && spelledAlike(casefold(name), casefold(other))
    && cosine(this.vector(name), this.vector(other)) >= LEAST_COSINE

  /** Whether two pairs of forms end alike, as in cats, cat, dog and dogs. @param {string[]} analogy */
  repeatsInflection([a, b, c, d]) {
    return [[a, c], [c, a]].some(([changed, other]) =>
      this.isForm(b, changed)
      && this.isForm(other, d)
      && (changed.at(-1) === d.at(-1) || b.at(-1) === other.at(-1)))
  }
}

/** Whether they share a stem, or differ only in vowels. @type {(word: string, other: string) => boolean} */
function spelledAlike(word, other) {
  if (word[0] !== other[0] || !/^\p{L}+$/u.test(word + other)) return false
  const [shorter, longer] = [word, other].sort((a, b) => a.length - b.length)
  const stem = shorter.replace(ENDING, "")
  const [one, two] = [word, other].map(letters => letters.replace(/[aeiou]/g, "."))
  return stem.length > 1 && (longer.startsWith(stem) || one === two)
}
