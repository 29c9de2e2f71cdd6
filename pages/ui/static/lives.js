// The Start page's picture: lives being drawn, one step after another, on the life-path graph.
import { along, scene, steps } from "./board.js"

const STEP_MS = 900

export default scene(board => {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches
  let places, walkers, moving, frame

  const arc = (a, b) => along(t => {
    const [[x, y], [toX, toY]] = [places[a], places[b]]
    const bend = (x === toX ? 0.6 : 0.2) * t * (1 - t)
    return [x + (toX - x) * t + (toY - y) * bend, y + (toY - y) * t - (toX - x) * bend]
  }, 12)

  function next(transitions, event) {
    const ways = transitions.filter(([source]) => source === event)
    let left = Math.random() * ways.reduce((sum, way) => sum + way[2], 0)
    return ways.find(way => (left -= way[2]) <= 0)?.[1]
  }

  function animate(data, now) {
    moving.replaceChildren(...walkers.flatMap(walker => {
      if (now - walker.since > STEP_MS) {
        const following = walker.life.length < 24 && next(data.transitions, walker.life.at(-1))
        walker.life = following ? [...walker.life, following] : [data.start, next(data.transitions, data.start)]
        walker.since = now
      }
      const arcs = steps(Math.min(3, walker.life.length - 1), i => arc(walker.life.at(-2 - i), walker.life.at(-1 - i)))
      const done = Math.max(0, Math.min(1, (now - walker.since) / STEP_MS))
      const trail = arcs.reverse().flat().slice(0, arcs.length * 13 - Math.round(12 * (1 - done))).slice(-22)
      return [board.line(trail, data.colours[walker.life.at(-2)], 2.5), board.dot(trail.at(-1), 4)]
    }))
    if (!still) frame = setTimeout(() => animate(data, performance.now()), 60)
  }

  board.onDispose = () => clearTimeout(frame)

  return data => {
    clearTimeout(frame)
    places = {}
    data.columns.forEach(([, events], column) =>
      events.forEach((event, row) => (places[event] = [10 + (column ? 131 * column - 20 : 0) + 10 * Math.min(column, 2), 28 + (372 * (row + 0.5)) / events.length])))
    for (const [source, target, weight] of data.transitions) board.line(arc(source, target), "#8A919C40", 0.4 + 1.5 * weight)
    moving = board.group()
    for (const [stage, events] of data.columns) {
      board.text(stage, [places[events[0]][0] - 5, 10], { anchor: "start", bold: true, size: 13, colour: data.colours[events[0]] })
      for (const event of events) {
        board.dot(places[event], 5, data.colours[event])
        board.text(event.replaceAll("_", " "), [places[event][0] + 9, places[event][1]], { anchor: "start", size: 11.5 })
      }
    }
    walkers ??= steps(7, i => {
      const life = [data.start]
      for (let event; life.length < 2 + 3 * i && (event = next(data.transitions, life.at(-1))); ) life.push(event)
      return { life, since: performance.now() - Math.random() * STEP_MS }
    })
    animate(data, performance.now())
    return { events: Object.keys(places).length, transitions: data.transitions.length }
  }
})
