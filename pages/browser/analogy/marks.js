// What the pictures of a formula and of a puzzle share.
import { Canvas } from "../canvas/index.js"
import { picture } from "../frame.js"
import { readable, short } from "../phrases.js"
import { csvOf, guarded } from "../spreadsheets.js"

/** @import { Data as Scene, Label, Place } from "../canvas/scene.js" */

export const [BLUE, GREEN, ORANGE, GREY] = ["#2878DE", "#009E73", "#E69F00", "#8A919C"]
export const [NAME, RESULT, ANSWER] = [0, 1, 2] // styles
export const TIGHT = 0.9 // the canvas leaves more room above and below than these few labels need
const RADII = [6, 9, 8]

/** @type {(convincing: boolean | null) => string} */
export const colourOf = convincing => (convincing === null ? GREY : convincing ? GREEN : ORANGE)

/** @type {(text: string, at: number, side: string) => Label} */
export const nameLabel = (text, at, side) => ({ text: readable(short(text)), at, side, bold: true })

/** The answer has the `colour`. @type {(names: string[], places: Place[], style: number[], colour: string) => Pick<Scene, "points" | "styles" | "tips">} */
export const dots = (names, places, style, colour) => ({
  points: {
    x: places.map(place => place[0]),
    y: places.map(place => place[1]),
    radius: style.map(one => RADII[one]),
    style,
  },
  styles: [{ colours: [BLUE] }, { colours: [BLUE], hollow: true }, { colours: [colour] }],
  tips: names.map(readable),
})

/** A picture whose data is made into a scene for the canvas. @param {(data: any) => Scene} sceneOf */
export const onCanvas = sceneOf =>
  picture(box => {
    const canvas = new Canvas(box)
    const show = canvas.update.bind(canvas)
    function csv() {
      const { x, y, tipOf } = canvas.scene
      return csvOf([["name", "x", "y"], ...Array.from(x, (_, row) => [guarded(tipOf(row)), x[row], y[row]])])
    }
    return Object.assign(canvas, { csv, update: (/** @type {unknown} */ data) => show(sceneOf(data)) })
  })
