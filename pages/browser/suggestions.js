// Names to choose from while a formula is typed.
import { element } from "./frame.js"

const LISTED = 6
// Where the name that is being typed may begin. Within quotes, a sign is part of the name.
const BREAK = /"[^"]*"|[-−–+*×/([,→:=]|\s(?:is\s+to|as|plus|minus)\s|^\s*what is\s|(")[^"]*$/gi

/** @type {(name: string) => string} */
const folded = name => name.replace(/^"|"$/g, "").replaceAll("_", " ").toLowerCase()

/** @type {(before: string) => number} */
function startOfName(before) {
  const last = [...before.matchAll(BREAK)].at(-1)
  const start = last ? last.index + (last[1] ? 0 : last[0].length) : 0
  return before.length - before.slice(start).trimStart().length
}

/**
 * @param {HTMLInputElement} input
 * @param {HTMLElement} parent Gets the list, which hangs from its top.
 * @param {string[]} names As a formula spells them, the commonest first.
 * @returns {() => void} Takes it all away again.
 */
export function suggest(input, parent, names) {
  const id = `${input.id}-suggestions`
  const list = element("ul", parent, { id, className: "e2v-suggestions", role: "listbox", ariaLabel: "Suggestions" })
  const keys = names.map(folded)
  /** @type {string[]} */
  let offered = []
  let marked = -1

  /** Those that begin like this, and then those with a later word that does. @param {string} typed */
  function matching(typed) {
    /** @type {(test: (key: string) => boolean) => string[]} */
    const where = test => names.filter((_, row) => test(keys[row])).slice(0, LISTED)
    const tests = [(/** @type {string} */ key) => key === typed]
    tests.push(key => key.startsWith(typed), key => key.includes(` ${typed}`))
    const found = [...new Set(tests.flatMap(where))].slice(0, LISTED)
    return found.length === 1 && folded(found[0]) === typed ? [] : found
  }

  function show(found = offered, mark = -1) {
    ;[offered, marked] = [found, mark]
    list.replaceChildren()
    for (const [place, name] of offered.entries()) {
      const properties = { id: `${id}-${place}`, role: "option", ariaSelected: String(place === marked) }
      element("li", list, { ...properties, textContent: name, onclick: () => accept(name) })
    }
    input.setAttribute("aria-activedescendant", marked < 0 ? "" : `${id}-${marked}`)
  }

  const before = () => input.value.slice(0, input.selectionStart ?? 0)

  /** @param {string} name */
  function accept(name) {
    const rest = /^[^\s\-−–+*×/)\],→:=?]*/.exec(input.value.slice(before().length))?.[0] ?? ""
    input.setRangeText(name, startOfName(before()), before().length + rest.length, "end")
    input.dispatchEvent(new Event("input", { bubbles: true }))
    show([])
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    const isChosen = (event.key === "Tab" && !event.shiftKey) || (event.key === "Enter" && marked >= 0)
    if (!offered.length || event.isComposing) return
    if (step) show(offered, (Math.max(marked, step < 0 ? 0 : -1) + step + offered.length) % offered.length)
    else if (isChosen) accept(offered[Math.max(marked, 0)])
    else if (["Enter", "Escape", "ArrowLeft", "ArrowRight"].includes(event.key)) show([])
    if (step || isChosen) {
      event.preventDefault()
      event.stopPropagation()
    }
  }

  function onInput() {
    const typed = folded(before().slice(startOfName(before())))
    show(typed ? matching(typed) : [])
  }

  const listening = new AbortController()
  const { signal } = listening
  input.setAttribute("aria-autocomplete", "list")
  input.setAttribute("aria-controls", id)
  input.addEventListener("input", onInput, { signal })
  input.addEventListener("keydown", onKey, { signal })
  input.addEventListener("blur", () => show([]), { signal })
  list.addEventListener("mousedown", event => event.preventDefault(), { signal }) // the box keeps the focus
  return () => (listening.abort(), list.remove())
}
