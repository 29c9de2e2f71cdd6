// A trained model's states and predictions, as `e2v_core/events` works them out.
import { geometryOf, norm, plus, scaled } from "../geometry.js"
import { matrix, rowOf, times } from "./arrays.js"

/** @import { Vector } from "../geometry.js" */
/** @import { Packed } from "./arrays.js" */
/** @typedef {{ curvature: number, clip: number | null, vectors: Packed, gates?: Packed }} Memory */
/** @typedef {{ decoder: Packed, bias: number[], nodes: number[][], watched: number[] }} Head */
/** @typedef {{ axes: Packed, smoothed: boolean }} Projection */

/**
 * hₜ = clip(gₜ ⊗ hₜ₋₁ ⊕ eₜ). What it gives takes a history's codes, and gives the origin and each state.
 * @type {(memory: Memory) => (codes: number[]) => Vector[]}
 */
export function statesOf(memory) {
  const { add, expmap0, logmap0 } = geometryOf(memory.curvature)
  const vectors = matrix(memory.vectors)
  const gates = memory.gates && matrix(memory.gates)
  const clip = memory.clip ?? Infinity

  /** @type {(state: Vector, code: number) => Vector} */
  function step(state, code) {
    const gate = gates && rowOf(gates, code)
    const kept = gate ? expmap0(logmap0(state).map((value, i) => value * gate[i])) : state
    const sum = add(kept, rowOf(vectors, code))
    return norm(sum) > clip ? scaled(sum, clip / norm(sum)) : sum
  }

  return codes => {
    const states = [Array(vectors.width).fill(0)]
    for (const [i, code] of codes.entries()) states.push(step(states[i], code))
    return states
  }
}

/** @param {Memory & Head & Projection} model */
export function networkOf(model) {
  const { logmap0 } = geometryOf(model.curvature)
  const [decoder, axes] = [matrix(model.decoder), matrix(model.axes)]
  const states = statesOf(model)

  /** Of each event coming next, if the case goes on. @param {number[]} codes */
  function chances(codes) {
    const state = states(codes)[codes.length]
    const logits = plus(Array.from(times(decoder, logmap0(state))), model.bias)
    const highest = logits.reduce((a, b) => Math.max(a, b))
    const weights = logits.map(logit => Math.exp(logit - highest))
    return scaled(weights, 1 / weights.reduce((a, b) => a + b))
  }

  /** By the decision trees of `endings.py`. @param {number[]} codes */
  function chanceOfEnding(codes) {
    const { nodes, watched } = model
    const features = [
      codes.length,
      ...watched.map(event => codes.filter(code => code === event).length),
      ...[-1, -2].flatMap(back => watched.map(event => Number(codes.at(back) === event))),
    ]
    let node = codes[codes.length - 1]
    for (;;) {
      const [reached, ended, feature, cut, child] = nodes[node]
      if (!child) return ended / reached
      node = child + Number(features[feature] > cut)
    }
  }

  /** The path on the stage, as `trails.py` draws it. @param {number[]} codes */
  function trail(codes) {
    let sum = [0, 0]
    return states(codes).map((state, step) => {
      const flat = Array.from(times(axes, logmap0(state)))
      sum = plus(sum, flat)
      const place = model.smoothed ? scaled(sum, 1 / Math.sqrt(step || 1)) : flat
      const radius = Math.max(norm(place), 1e-12)
      return model.curvature ? scaled(place, Math.min(Math.tanh(radius), 0.999) / radius) : place
    })
  }

  return { states, chances, chanceOfEnding, trail }
}
