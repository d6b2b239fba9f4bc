import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(
  globalIgnores(["dist", "target", "examples/*/.next", "examples/plain/qhat"]),
  { files: ["**/*.{ts,tsx}"], extends: [js.configs.recommended, ts.configs.recommended] },
  {
    // Tests and benchmarks need no annotations, so only the product gets the rules that read types.
    files: ["crates/web/js/**/*.ts", "www/**/*.ts"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": "off",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
);
