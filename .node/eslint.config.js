import { readFileSync } from "node:fs"

import js from "@eslint/js"
import globals from "globals"

// One list says which scripts are linted and type-checked. ESLint runs in the folder above.
const listed = JSON.parse(readFileSync(new URL("jsconfig.json", import.meta.url), "utf8")).files
const files = listed.map(path => path.replace("../", ""))

export default [{ ...js.configs.recommended, files, languageOptions: { globals: globals.browser } }]
