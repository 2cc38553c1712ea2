import js from "@eslint/js";
import svelte from "eslint-plugin-svelte";
import { defineConfig } from "eslint/config";
import globals from "globals";
import { readdirSync } from "node:fs";
import ts from "typescript-eslint";

const views = readdirSync(new URL("src/views", import.meta.url));
const forbid = (files, group, message) => ({
  files,
  rules: { "no-restricted-imports": ["error", { patterns: [{ group, message }] }] },
});

export default defineConfig(
  { ignores: ["src/api/schema.d.ts", "test-results"] },
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  {
    files: ["**/*.svelte", "**/*.svelte.ts"],
    languageOptions: { parserOptions: { parser: ts.parser } },
    // The type checker finds these, and knows the DOM's types too.
    rules: { "no-undef": "off" },
  },
  forbid(
    ["src/views/**"],
    views.map((view) => `../${view}/*`),
    "Views never import each other.",
  ),
  forbid(["src/{api,state,ui}/**"], ["**/views/**", "**/pages/**"], "Only pages compose views."),
);
