// @ts-nocheck: this has no types, though scripts that are checked import it.
import { BLUE, GREEN, GREY, ORANGE, along, plane, scene, steps } from "../board.js"
import { add, between, distance, negative, norm, plus, scaled } from "../hyperbolic.js"

const EDGE = Math.tanh(1.3 / 2)
const flatDistance = (p, q) => Math.hypot(p[0] - q[0], p[1] - q[1])
const polar = (radius, angle) => [radius * Math.cos(angle), radius * Math.sin(angle)]

/** Every inner node has three edges of one length, at equal angles in the disk (Sarkar, 2011). */
function grow(depth) {
  const nodes = [{ at: [0, 0], line: [] }]
  for (const node of nodes) {
    if (node.line.length === depth) continue
    const [x, y] = node.parent ? add(negative(node.at), node.parent.at) : [0, -1]
    for (const turn of node.parent ? [1, 2] : [0, 1, 2]) {
      const at = add(node.at, polar(EDGE, Math.atan2(y, x) + (2 * Math.PI * turn) / 3))
      nodes.push({ at, parent: node, line: [...node.line, turn] })
    }
  }
  return nodes
}

function hops({ line: a }, { line: b }) {
  const parting = a.findIndex((turn, i) => turn !== b[i])
  return a.length + b.length - 2 * (parting < 0 ? a.length : parting)
}

/** The plane gets its best chance: stress majorisation on relative errors. */
function flatten(nodes, wanted) {
  const points = nodes.map(node => scaled(node.at, node.line.length / (norm(node.at) || 1)))
  for (let round = 0; round < 60; round++) {
    points.forEach((point, i) => {
      let [x, y, total] = [0, 0, 0]
      points.forEach((other, j) => {
        if (i === j) return
        const [weight, stretch] = [wanted[i][j] ** -2, wanted[i][j] / flatDistance(point, other)]
        x += weight * (other[0] + stretch * (point[0] - other[0]))
        y += weight * (other[1] + stretch * (point[1] - other[1]))
        total += weight
      })
      points[i] = [x / total, y / total]
    })
  }
  return points.map(point => plus(point, negative(points[0])))
}

function distortion(points, wanted, measure) {
  const ratios = points.flatMap((point, i) => steps(i, j => measure(point, points[j]) / wanted[i][j]))
  const sum = values => values.reduce((a, b) => a + b)
  const scale = sum(ratios) / sum(ratios.map(ratio => ratio * ratio))
  return sum(ratios.map(ratio => Math.abs(scale * ratio - 1))) / ratios.length
}

function embed(depth) {
  const nodes = grow(depth)
  const wanted = nodes.map(a => nodes.map(b => hops(a, b)))
  const [flat, curved] = [flatten(nodes, wanted), nodes.map(node => node.at)]
  return { nodes, flat, curved, plane: distortion(flat, wanted, flatDistance), disk: distortion(curved, wanted, distance) }
}

export default scene(board => {
  const depth = board.slider("Grow the tree", 1, 6, 1, 3)
  const made = {}

  return () => {
    const tree = (made[depth()] ??= embed(depth()))
    board.disk([740, 180], 176)
    const sides = [
      ["plane", tree.flat, plane(260, 180, 172 / Math.max(...tree.flat.map(norm))), 0],
      ["disk", tree.curved, plane(740, 180, 176), 1],
    ]
    for (const [name, points, { to }, c] of sides) {
      tree.nodes.forEach((node, i) => {
        const parent = points[tree.nodes.indexOf(node.parent)]
        if (parent) board.line(along(t => to(between(parent, points[i], t, c)), 6), GREY, 1.5)
      })
      tree.nodes.forEach((node, i) => board.dot(to(points[i]), 8 - node.line.length, [BLUE, ORANGE, GREEN][node.line[0]]))
      board.text(`In the ${name}: ${(100 * tree[name]).toFixed(1)}% distortion`, [to([0, 0])[0], 382], { bold: true, size: 22 })
    }
    board.text(`${tree.nodes.length} nodes`, [10, 20], { colour: GREY, anchor: "start" })
    return { nodes: tree.nodes.length, plane: tree.plane, disk: tree.disk }
  }
}, 500)
