// A button that copies a text.
const SHOWN_MS = 2000

/**
 * @param {string} text
 * @param {HTMLElement} button
 */
async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text)
    return true
  } catch {
    // A page served over plain HTTP, as to a class, has no clipboard but the old command.
    const box = Object.assign(document.createElement("textarea"), { value: text })
    button.after(box)
    box.select()
    const copied = document.execCommand("copy")
    button.focus()
    box.remove()
    return copied
  }
}

/** @param {{parentElement: HTMLElement, data: {content: string, text: string}}} component */
export default function ({ parentElement: host, data }) {
  const button = host.querySelector("button") ?? host.appendChild(document.createElement("button"))
  button.className = "e2v-copy"
  button.ariaLive = "polite"
  button.textContent = data.text
  button.onclick = async () => {
    const copied = await copy(data.content, button)
    button.textContent = copied ? "Copied" : "The browser refused. Select the text to copy it."
    setTimeout(() => (button.textContent = data.text), SHOWN_MS)
  }
}
