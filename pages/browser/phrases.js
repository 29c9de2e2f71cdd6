// Numbers and names in words, as `e2v_core/phrases.py` and `pages/figures/style.py` have them.

const LONGEST_LABEL = 32
const END_KEPT = 8
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u
const MARK = "\u200e" // an invisible left-to-right letter
const BETWEEN_NAMES = / ?[→…⟦⟧] ?| [-−+] |[,:.] /g
const JOINED_WORDS = /(?<![\p{L}\p{N}_./\\@])\p{L}+(?:_\p{L}+)+(?![\p{L}\p{N}_/\\=@(]|\.[\p{L}\p{N}_])/gu

/** Only what never happens is 0%, and only what always does is 100%. @param {number} share */
export function percent(share) {
  if (share > 0 && share <= 0.005) return "<1%"
  return share >= 0.995 && share < 1 - 1e-12 ? ">99%" : `${Math.round(100 * share)}%`
}

/** @param {number} number */
export const grouped = number => number.toLocaleString("en")

/** @param {number} number */
export function ordinal(number) {
  const rule = new Intl.PluralRules("en", { type: "ordinal" }).select(number)
  return grouped(number) + ({ one: "st", two: "nd", few: "rd" }[String(rule)] ?? "th")
}

/** @param {string[]} names */
export const quoted = names => new Intl.ListFormat("en-GB").format(names.map(name => `“${name}”`))

/** first_job reads “first job”. Codes such as A_SUBMITTED stay as they are. @param {string} words */
export const spaced = words =>
  words.replace(JOINED_WORDS, name => {
    const isCode = name === name.toUpperCase() && name !== name.toLowerCase()
    return isCode ? name : name.replaceAll("_", " ")
  })

/** With right-to-left names kept in their order, too. @param {string} words */
export function readable(words) {
  const shown = spaced(words)
  if (!RIGHT_TO_LEFT.test(shown)) return shown
  return MARK + shown.replace(BETWEEN_NAMES, `${MARK}$&${MARK}`) + MARK
}

/** The end stays, since long names often differ only there. @param {string} name */
export function short(name, longest = LONGEST_LABEL) {
  const letters = [...spaced(name)]
  if (letters.length > longest) letters.splice(longest - END_KEPT - 1, letters.length - longest + 1, "…")
  return letters.join("")
}
