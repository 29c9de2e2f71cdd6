// A page writes its question into the address as soon as it opens. Streamlit would make that a
// second entry in the browser's history, and Back would then need two presses to leave the page.
const push = history.pushState.bind(history)

/** @type {History["pushState"]} */
history.pushState = (state, unused, url) => {
  const fillsIn = !location.search && new URL(url ?? "", location.href).pathname === location.pathname
  if (fillsIn) history.replaceState(state, unused, url)
  else push(state, unused, url)
}

export default () => {}
