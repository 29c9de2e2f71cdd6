// CSV, as `e2v_core/files/spreadsheets.py` writes it.

/** So that a spreadsheet cannot mistake it for a formula. @param {string} text */
export const guarded = text => (/^'*\s*[=+\-@\t\r]/.test(text) ? `'${text}` : text)

/** @type {(rows: unknown[][]) => string} */
export const csvOf = rows =>
  rows.map(row => `${row.map(quoted).join(",")}\r\n`).join("")

/** @param {unknown} cell */
function quoted(cell) {
  const text = String(typeof cell === "number" ? Number(cell.toFixed(5)) : cell)
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text
}
