import { readFileSync } from "node:fs"

import js from "@eslint/js"
import globals from "globals"

// One list says which scripts are linted and type-checked.
const { files } = JSON.parse(readFileSync("jsconfig.json", "utf8"))

export default [
  { ignores: [".venv*/"] },
  { ...js.configs.recommended, files, languageOptions: { globals: globals.browser } },
]
