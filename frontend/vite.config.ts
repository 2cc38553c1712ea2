import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [svelte()],
  build: { outDir: "../services/api/tacit_api/spa", emptyOutDir: true },
  server: {
    // The Host header passes through unchanged, so the server's Origin check holds.
    proxy: { "^/(api|sign-in)": { target: "http://127.0.0.1:8470", ws: true } },
  },
  test: { include: ["src/**/*.test.ts"] },
});
