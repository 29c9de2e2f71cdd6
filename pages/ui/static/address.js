// One entry in the browser's history for each thing that the user does.
//
// Streamlit adds an entry at every change of the address, and one click can make several. On a
// change of page it may even write the new question under the old page's path first. Back would
// stop there, and that page would take the question for its own.
const push = history.pushState.bind(history)
let userActed = false

for (const kind of ["pointerup", "click", "keydown", "input", "drop"]) {
  addEventListener(kind, () => (userActed = true), { capture: true })
}
addEventListener("popstate", () => (userActed = false))

/** @type {History["pushState"]} */
history.pushState = (state, unused, url) => {
  if (userActed) push(state, unused, url)
  else history.replaceState(state, unused, url)
  userActed = false
}

export default () => {}
