// Tables of numbers, as `pages/figures/live/arrays.py` packs them.

/** @typedef {{ bytes: string, bits: number, width: number, scales?: Packed }} Packed */
/** @typedef {{ values: Float32Array | Float64Array, width: number }} Matrix Row after row. */

/** @type {(packed: Packed) => Matrix} */
export function matrix({ bytes, bits, width, scales }) {
  const letters = atob(bytes)
  if (scales) return { values: unrounded(letters, bits, width, matrix(scales).values), width }
  const { buffer } = Uint8Array.from(letters, letter => letter.charCodeAt(0))
  return { values: bits === 32 ? new Float32Array(buffer) : new Float64Array(buffer), width }
}

/** @type {(matrix: Matrix, row: number) => number[]} */
export const rowOf = ({ values, width }, row) => Array.from(values.subarray(row * width, (row + 1) * width))

/** Each row's dot product with it. @type {(matrix: Matrix, vector: number[]) => Float64Array} */
export function times({ values, width }, vector) {
  const products = new Float64Array(values.length / width)
  const other = Float64Array.from(vector)
  for (let row = 0; row < products.length; row++) {
    let sum = 0
    for (let i = 0; i < width; i++) sum += values[row * width + i] * other[i]
    products[row] = sum
  }
  return products
}

/** @type {(letters: string, bits: number, width: number, scales: ArrayLike<number>) => Float32Array} */
function unrounded(letters, bits, width, scales) {
  const values = new Float32Array(scales.length * width)
  const [mask, zero] = [2 ** bits - 1, 2 ** (bits - 1)]
  let [read, held, count] = [0, 0, 0]
  for (let i = 0; i < values.length; i++) {
    for (; count < bits; count += 8) held = (held << 8) | letters.charCodeAt(read++)
    count -= bits
    values[i] = (((held >> count) & mask) - zero) * scales[Math.floor(i / width)]
  }
  return values
}
