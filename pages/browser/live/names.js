// Finding the name that was meant, however it was typed, as `e2v_core/spelling.py` does.
import { element } from "../frame.js"
import { grouped, readable, spaced } from "../phrases.js"
import { part, textBox } from "./page.js"

/** Bad input. The message names the cause and the mend. */
export class InputError extends Error {}

/** @param {string} name */
const plain = name => name.normalize("NFC").replaceAll("_", " ").trim().split(/\s+/).join(" ")
/** @param {string} name */
export const casefold = name => name.toUpperCase().toLowerCase()

/** By a letter that is wrong, missing, extra or swapped. @type {(a: string, b: string) => boolean} */
function isOneSlipApart(a, b) {
  let same = 0
  while (same < a.length && a[same] === b[same]) same++
  const [x, y] = [a.slice(same), b.slice(same)]
  const swapped = x.slice(1, 2) + x.slice(0, 1) + x.slice(2)
  return x.slice(1) === y.slice(1) || x.slice(1) === y || x === y.slice(1) || swapped === y
}

export class Spellings {
  /** @type {Map<string, string[]>} */
  alike = new Map()

  /**
   * @param {string[]} names
   * @param {string} noun What one of them is called.
   */
  constructor(names, noun) {
    this.noun = noun
    this.count = names.length
    for (const name of names) {
      const key = casefold(plain(name))
      this.alike.set(key, [...(this.alike.get(key) ?? []), name])
    }
  }

  /** One name, or none, or all those between which it does not choose. @param {string} typed */
  meant(typed) {
    const alike = this.alike.get(casefold(plain(typed))) ?? []
    if (alike.includes(typed)) return [typed]
    const same = alike.filter(name => plain(name) === plain(typed))
    return same.length ? same : alike
  }

  /** @param {string} typed */
  spelled(typed) {
    const found = this.meant(typed)
    if (found.length === 1) return found[0]
    const key = casefold(plain(typed))
    const near = [...this.alike].flatMap(([other, names]) => (isOneSlipApart(key, other) ? names : []))
    const hint = (found.length ? found : near.slice(0, 3)).map(name => `“${name}”`).join(", ")
    const among = `among the ${grouped(this.count)} in this page`
    throw new InputError(`There is no ${this.noun} “${typed}” ${among}.${hint && ` Did you mean ${hint}?`}`)
  }

  /** With spaces for its underscores, unless it would then stand for another. @param {string} name */
  asTyped(name) {
    const [first, second] = this.meant(spaced(name))
    return first === name && !second ? spaced(name) : name
  }
}

/**
 * A box that lists the names as one is typed, and hands over the row of the one that is chosen.
 * @type {(parent: HTMLElement, label: string, names: string[], noun: string, onPick: (row: number) => void) => void}
 */
export function search(parent, label, names, noun, onPick) {
  const spellings = new Spellings(names, noun)
  const form = element("form", parent, { className: "live-search" })
  const input = textBox(form, label, `Search ${grouped(names.length)} ${noun}s`)
  const list = element("datalist", form, { id: `${input.id}-names` })
  const problem = Object.assign(part(form, "e2v-note e2v-error"), { role: "alert" })
  input.setAttribute("list", list.id)
  for (const name of names) element("option", list, { value: spellings.asTyped(name) })

  function pick() {
    if (!input.value.trim()) return
    try {
      const row = names.indexOf(spellings.spelled(input.value))
      input.value = problem.textContent = ""
      onPick(row)
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      problem.textContent = readable(error.message)
    }
  }

  form.onsubmit = event => (event.preventDefault(), pick())
  // A choice from the list comes as a replacement, or as no kind of typing at all.
  input.oninput = event => {
    const { inputType = "insertReplacementText" } = /** @type {InputEvent} */ (event)
    if (inputType === "insertReplacementText") pick()
  }
}
