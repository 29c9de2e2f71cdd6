// Reading a formula as people type it. `e2v_core/analogy/parser.py` reads the same language.
import { InputError } from "../names.js"

/** @import { Space } from "./space.js" */
/** @typedef {{ mean: string[] } | { history: string[] } | Formula} Body */
/** @typedef {{ body: Body, text: string, minus: boolean, weight: number }} Term */
/** @typedef {{ terms: Term[], guess?: string }} Formula */

const LONGEST = 1_000
const DEEPEST = 40
const SIGNS = String.raw`+\-−–*×/()\[\],→`
const WHOLE = String.raw`(?![\p{L}\p{N}_])` // a word ends here
const BARE = String.raw`[^\s${SIGNS}"'“‘](?:[^${SIGNS}]*[^\s${SIGNS}])?`
const QUOTED = `"(?:[^"]|"")*"|'(?:[^']|'')*'|“[^”]*”|‘[^’]*’`
const NUMBER = String.raw`[0-9]+\.?[0-9]*|\.[0-9]+`
const SIGN = String.raw`\+|plus${WHOLE}|([\-−–]|minus${WHOLE})`
const IS_TO = String.raw`:(?!:)|is\s+to${WHOLE}`
const AS = `::|(?:as|like)${WHOLE}`
const EQUALS = `[=≈]|equals${WHOLE}`
const BLANK = `(?:what${WHOLE}|[_.…?]+)`
const END = String.raw`[\s?.]*$`
// Unlike a sign, one of these may be part of a name, as in `concept:name` or `marked as paid`.
const CONNECTIVE = new RegExp(String.raw`\s*[:=≈?]|\.+$|\s+(?:is\s+to|as|like|plus|minus|equals)${WHOLE}`, "giu")
const IS_BARE = new RegExp(`^${BARE}$`, "u")

/** The name as a formula must spell it. @param {string} name */
export const quote = name => (IS_BARE.test(name) ? name : `"${name.replaceAll('"', '""')}"`)

/** @type {(text: string, space: Space) => Formula} */
export function parse(text, space) {
  if (text.length > LONGEST) throw new InputError("The formula is too long. Keep it within 1,000 characters.")
  return new Parser(text, space).question()
}

class Parser {
  end = 0 // of what has been read

  /**
   * @param {string} text
   * @param {Space} space
   */
  constructor(text, space) {
    this.text = text
    this.space = space
    this.spellings = space.spellings
  }

  /** Of what comes next. */
  get start() {
    return this.text.length - this.text.slice(this.end).trimStart().length
  }

  /** @type {(problem: string, position?: number) => InputError} */
  fault = (problem, position = this.start) => new InputError(`At character ${position + 1}: ${problem}`)

  /** @param {string} pattern */
  peek = pattern => Object.assign(new RegExp(pattern, "iuy"), { lastIndex: this.start }).exec(this.text)

  /** @param {string} pattern */
  take(pattern) {
    const found = this.peek(pattern)
    if (found) this.end = found.index + found[0].length
    return found
  }

  /** @type {(pattern: string, wanted: string) => string} */
  expect(pattern, wanted) {
    const found = this.take(pattern)
    if (!found) throw this.fault(`expected ${wanted}.`)
    return found[0]
  }

  question() {
    if (!this.knownName()) this.take(String.raw`what(?:\s+is|['’]s)\s`)
    let formula = this.formula(0)
    let hasGuess = this.take(EQUALS)
    if (!hasGuess && formula.terms.length === 1 && this.take(IS_TO)) {
      formula = this.proportion(formula.terms[0])
      hasGuess = this.take(`${IS_TO}|${EQUALS}`)
    }
    if (hasGuess) {
      this.skipArticle()
      if (!this.take(`${BLANK}?${END}`)) formula.guess = this.name()
    }
    this.expect(END, hasGuess ? "nothing more" : "+ or - here")
    return formula
  }

  /** B is to A as C is to A − B + C. Where C is what is asked, the pair is turned round. @type {(first: Term) => Formula} */
  proportion(first) {
    const second = this.term(0)
    this.expect(AS, "“as” or “::”, as in “man is to king as woman is to”")
    const [a, b] = this.take(String.raw`${BLANK}\s*(?:${IS_TO})`) ? [first, second] : [second, first]
    return { terms: [a, { ...b, minus: true }, this.term(0)] }
  }

  /** Among words, unless it is one of them and stands alone. */
  skipArticle() {
    if (this.space.noun === "word" && !this.knownName()) this.take(String.raw`(?:an?|the)(?![^\s?.])`)
  }

  /** @type {(depth: number) => Formula} */
  formula(depth) {
    if (depth > DEEPEST) throw this.fault("the brackets are nested too deeply.")
    let sign = this.take(String.raw`\+|([\-−–])`) // a word here would be a name
    const terms = [this.term(depth, Boolean(sign?.[1]))]
    while ((sign = this.take(SIGN))) terms.push(this.term(depth, Boolean(sign[1])))
    return { terms }
  }

  /** @type {(depth: number, minus?: boolean) => Term} */
  term(depth, minus = false) {
    const { start } = this
    // A number is a weight only beside * or /. Elsewhere it is a name, as `7` may be.
    let weight = Number(this.take(String.raw`(${NUMBER})\s*[*×]`)?.[1] ?? 1)
    const body = this.body(depth)
    for (let operator; (operator = this.take("[*×/]")); ) {
      const number = Number(this.expect(NUMBER, "a number, such as 0.5"))
      if (operator[0] === "/" && !number) throw this.fault("this divides by zero.", operator.index)
      weight = operator[0] === "/" ? weight / number : weight * number
    }
    const text = "mean" in body && weight === 1 ? body.mean.join(" ") : this.text.slice(start, this.end)
    return { body, text, minus, weight }
  }

  /** @type {(depth: number) => Body} */
  body(depth) {
    if (this.take("\\(")) {
      const inner = this.formula(depth + 1)
      this.expect("\\)", "a closing )")
      return inner
    }
    if (!this.take("\\[")) {
      this.skipArticle()
      return { mean: this.phrase() ?? [this.name()] }
    }
    const history = [this.name()]
    while (this.take("[,→]")) history.push(this.name())
    this.expect("\\]", "a comma or a closing ]")
    return { history }
  }

  /** What the next bare name may be, the shortest first: it ends at a connective or a sign. */
  readings() {
    const run = this.peek(BARE)?.[0]
    if (!run) return []
    const ends = [...run.matchAll(CONNECTIVE)].map(found => found.index).filter(Boolean)
    return [...ends.map(end => run.slice(0, end)), run]
  }

  /** @param {string} typed */
  isKnown = typed => this.spellings.meant(typed).length > 0
  knownName = () => this.readings().reverse().find(this.isKnown)

  /** The words of what is no name itself, if any of them is one. */
  phrase() {
    const [typed] = this.readings()
    if (!typed || this.knownName()) return null
    const words = typed.split(/\s+/)
    if (!words.some(this.isKnown)) return null
    this.requireWhole(typed)
    this.end = this.start + typed.length
    return words.map(word => this.spellings.spelled(word))
  }

  name() {
    const quoted = this.take(QUOTED)?.[0]
    const mark = quoted?.at(-1) ?? ""
    if (quoted) return this.spellings.spelled(quoted.slice(1, -1).replaceAll(mark + mark, mark))
    const typed = this.knownName() ?? this.readings()[0]
    if (!typed) throw this.fault(this.peek(`["'“‘]`) ? "this quote is never closed." : "expected a name.")
    if (!this.isKnown(typed)) this.requireWhole(typed)
    this.end = this.start + typed.length
    return this.spellings.spelled(typed)
  }

  /** It may be what its own sign has left of a name such as Left+Marr. @param {string} piece */
  requireWhole(piece) {
    for (const name of this.space.names.filter(name => name.includes(piece) && quote(name) !== name)) {
      const at = this.text.indexOf(name)
      if (at >= 0 && at <= this.start && this.start < at + name.length) {
        throw this.fault(`this name needs quotes: ${quote(name)}.`)
      }
    }
  }
}
