// Waiting until the page shows the user's latest edit.

const SENDING_MS = 300 // sliders and tables hold an edit back for up to 200
const LONGEST_MS = 3000 // a page may be busy with something else for minutes
const LOOK_MS = 20

/** @type {(ms: number) => Promise<void>} */
const pause = ms => new Promise(wake => setTimeout(wake, ms))

export async function settled() {
  await pause(SENDING_MS)
  const app = /** @type {HTMLElement} */ (document.querySelector("[data-testid=stApp]"))
  const deadline = performance.now() + LONGEST_MS
  while (app.dataset.testScriptState !== "notRunning" && performance.now() < deadline) await pause(LOOK_MS)
}
