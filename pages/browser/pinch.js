// Zooming: by two fingers on a touch screen, or by the wheel.

const NOTCH_PIXELS = 20

/** @typedef {[number, number]} Place Pixels from the corner of the window. */
/** @typedef {{ middle: Place, gap: number }} Span */

/**
 * @param {Touch[]} fingers
 * @returns {Span}
 */
function spanOf([a, b]) {
  return {
    middle: [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2],
    gap: Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY)),
  }
}

/**
 * From the second finger's landing until the last has lifted, nothing within `area` sees them move.
 * `move` is given the old gap over the new, and where the fingers' middle was and is.
 * @param {HTMLElement} area
 * @param {{ start: () => void, move: (factor: number, from: Place, to: Place) => void }} handlers
 */
export function onPinch(area, { start, move }) {
  let pinching = false
  /** @type {Span | null} */
  let last = null

  /** @param {TouchEvent} event */
  function follow(event) {
    const fingers = Array.from(event.touches).filter(({ target }) => target instanceof Node && area.contains(target))
    const span = fingers.length > 1 ? spanOf(fingers) : null
    if (event.type === "touchstart") {
      if (span && !last) start()
      pinching = span !== null
    }
    if (event.type === "touchmove" && span && last) move(last.gap / span.gap, last.middle, span.middle)
    last = span
    if (pinching && event.cancelable) event.preventDefault()
    // A lift goes through, so that whatever saw the first finger land does not wait for it.
    if (pinching && ["touchstart", "touchmove"].includes(event.type)) event.stopPropagation()
  }

  for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"])) {
    area.addEventListener(type, follow, { capture: true, passive: false })
  }
}

/**
 * How much wider a wheel event makes the view. A touchpad sends many steps smaller than a notch.
 * @param {WheelEvent} event
 */
export function wheelFactor({ deltaY }) {
  return Math.exp(0.15 * Math.max(-1, Math.min(1, deltaY / NOTCH_PIXELS)))
}
