// The live page of Word drift. `pages/figures/live/drift.py` gathers its data.
import mountChart from "../chart.js"
import { search } from "./names.js"
import { button, figure, main, note, pageData, part, status, text } from "./page.js"

/**
 * @typedef {object} Story
 * @property {string} word
 * @property {[string, string]} verdict With its tone.
 * @property {object} chart
 * @property {import("./page.js").About} about
 * @property {{ title: string, html: string }[]} passages Their own words are escaped.
 */

/** @type {{ noun: string, first: string, stories: Story[] }} The most changed come first. */
const { noun, first, stories } = pageData()
const words = stories.map(story => story.word)
let shown = 0

const finding = part(main, "live-finding")
search(finding, noun === "word" ? "Word" : "Event", words, noun, show)
const previous = button(finding, "Previous", () => show(shown - 1))
const next = button(finding, "Next", () => show(shown + 1))
const said = status(finding)
const columns = part(main, stories.some(story => story.passages.length) ? "live-columns" : "")
const draw = figure(columns, "story", mountChart)
const quotes = part(columns, "live-stack")

/** @param {number} place */
function show(place) {
  const { word, verdict, chart, about, passages } = stories[(shown = place)]
  history.replaceState(null, "", `#${encodeURIComponent(word)}`)
  previous.disabled = !place
  next.disabled = place === stories.length - 1
  said.replaceChildren()
  note(said, ...verdict)
  draw(chart, about)
  quotes.replaceChildren()
  for (const { title, html } of passages) {
    text("h3", quotes, "e2v-heading", title)
    part(quotes, "").innerHTML = html
  }
}

function showAddressed() {
  const place = words.findIndex(word => location.hash === `#${encodeURIComponent(word)}`)
  show(place < 0 ? words.indexOf(first) : place)
}

addEventListener("hashchange", showAddressed)
showAddressed()
