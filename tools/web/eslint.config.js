// Run from the top of the repository, as `tools/outside/browser` does, so that it reaches `src` too.

import javascript from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  javascript.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { project: "tsconfig.json", tsconfigRootDir: import.meta.dirname } },
    rules: {
      // tsc knows the globals, and finds the names that are not defined.
      "no-undef": "off",
      "max-len": ["error", { code: 120 }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  { files: ["**/eslint.config.js"], extends: [typescript.configs.disableTypeChecked] },
);
