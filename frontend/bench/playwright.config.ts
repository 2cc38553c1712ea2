import { defineConfig } from "@playwright/test";
import e2e from "../playwright.config";

export default defineConfig(e2e, {
  testDir: ".",
  testMatch: "*.bench.ts",
  reporter: "./reporter.ts",
  timeout: 900_000,
});
