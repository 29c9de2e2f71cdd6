// The live page of the lessons. `pages/figures/live/lessons.py` gathers its data.
import { element } from "../frame.js"
import analogies from "../lessons/analogies.js"
import learning from "../lessons/learning.js"
import memory from "../lessons/memory.js"
import mobius from "../lessons/mobius.js"
import sum from "../lessons/sum.js"
import trees from "../lessons/trees.js"
import waves from "../lessons/waves.js"
import { button, figure, main, note, pageData, part, status, text, views } from "./page.js"

/** @typedef {{ asked: string, options: { text: string, reply: string, isRight: boolean }[] }} Question */
/** @typedef {Record<"name" | "title" | "idea" | "question", string> & { results: unknown, quiz: Question[] }} Lesson */

/** @type {Record<string, import("./page.js").Mount>} */
const PICTURES = { analogies, learning, memory, mobius, sum, trees, waves }
/** @type {Lesson[]} */
const lessons = pageData()
/** @type {Record<string, string>} For each question, the option that was last chosen. */
let chosen = {}
try {
  chosen = sessionStorage
} catch {
  // A course site's frame may refuse storage, and then the answers last until a reload.
}
const questions = lessons.flatMap(lesson => lesson.quiz)

const open = views(Object.fromEntries(lessons.map((_, place) => [place + 1, () => showLesson(place)])))

/** @param {number} place */
function showLesson(place) {
  const { name, title, idea, question, results, quiz } = lessons[place]
  text("h2", main, "e2v-riddle", `${place + 1}. ${title}`).tabIndex = -1
  figure(main, `lesson-${name}`, PICTURES[name])({ results }, { title, under: [] })
  const columns = part(main, "live-columns live-lesson")
  element("p", columns, { className: "e2v-paragraph e2v-lesson", innerHTML: idea }) // our own words
  note(columns, `Try: ${question}`, "good")
  text("h3", main, "e2v-heading", "Check yourself")
  const asking = part(main, "live-quiz")
  const foot = part(main, "live-row")
  /** @param {number} step */
  const go = step => () => (open(place + step), main.querySelector("h2")?.focus(), scrollTo(0, 0))
  button(foot, "Previous", go(-1), { disabled: !place })
  button(foot, "Next", go(1), { disabled: place === lessons.length - 1 })
  const tally = text("p", foot, "e2v-caption", "")
  for (const one of quiz) showQuestion(asking, one, tally)
}

/** @type {(parent: HTMLElement, question: Question, tally: HTMLElement) => void} */
function showQuestion(parent, question, tally) {
  const group = element("fieldset", parent)
  element("legend", group, { textContent: question.asked })
  for (const option of question.options) {
    const label = element("label", group)
    const onchange = () => ((chosen[question.asked] = option.text), mark())
    element("input", label, { type: "radio", name: question.asked, checked: option === optionOf(question), onchange })
    label.append(option.text)
  }
  const said = status(group)

  function mark() {
    const option = optionOf(question)
    said.replaceChildren()
    if (option) note(said, `${option.isRight ? "Right." : "Not quite."} ${option.reply}`, option.isRight ? "good" : "warning")
    const right = questions.filter(one => optionOf(one)?.isRight).length
    tally.textContent = `You have ${right} of the ${questions.length} questions right.`
  }

  mark()
}

/** @type {(question: Question) => Question["options"][number] | undefined} */
function optionOf(question) {
  return question.options.find(option => option.text === chosen[question.asked])
}
