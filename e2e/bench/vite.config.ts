import { defineConfig } from "vite";

export default defineConfig({
  logLevel: "warn",
  publicDir: false,
  build: {
    ssr: true,
    outDir: "node_modules/.cache/bench",
    rolldownOptions: { input: ["e2e/bench/main.ts", "e2e/bench/trial.ts"], output: { entryFileNames: "[name].mjs" } },
  },
});
