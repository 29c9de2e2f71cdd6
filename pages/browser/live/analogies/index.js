// The live page of Analogies. `pages/figures/live/analogies.py` gathers its data.
import { statesOf } from "../network.js"
import { pageData, views } from "../page.js"
import { showAsk } from "./ask.js"
import { showPlay } from "./play.js"
import { Space } from "./space.js"

const data = pageData()
const space = new Space(data.space)
const states = data.memory && statesOf(data.memory)
/** @type {import("./values.js").Encoder} */
const encode = history => states(history.map(space.index))[history.length]
const showFormula = () => showAsk(data, space, states ? encode : undefined)

if (data.puzzles.length) views({ Ask: showFormula, Play: () => showPlay(data.puzzles) }, Number(data.isPlaying))
else showFormula()
