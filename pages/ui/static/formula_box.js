// Gives Streamlit's text box the suggestions of pages/browser.
import { suggest } from "./browser/suggestions.js"

/** @param {{ data: { box: string, names: string }, parentElement: any }} component */
export default function ({ data, parentElement: host }) {
  host.e2vWanted = data
  if (host.e2vDispose) return
  /** @type {{ input: HTMLInputElement, names: string, detach: () => void } | undefined} */
  let attached

  /** Streamlit may draw the box later than this, or draw it anew. @param {Event} event */
  function attach({ target: input }) {
    const { box, names } = host.e2vWanted
    if (!(input instanceof HTMLInputElement && input.closest(`.st-key-${box}`))) return
    if (attached?.input === input && attached.names === names) return
    attached?.detach()
    Object.assign(input, { spellcheck: false, autocapitalize: "off" })
    attached = { input, names, detach: suggest(input, host, JSON.parse(names)) }
  }

  const listening = new AbortController()
  for (const kind of ["focusin", "beforeinput"]) addEventListener(kind, attach, { signal: listening.signal })
  host.e2vDispose = () => {
    listening.abort()
    attached?.detach()
    host.e2vDispose = null
  }
}
