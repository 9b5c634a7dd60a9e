import { defineConfig } from "vite";

export default defineConfig({
  logLevel: "warn",
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    outDir: "node_modules/.cache/bench",
    rolldownOptions: {
      input: { main: "e2e/bench/main.ts", trial: "e2e/bench/trial.ts", cli: "src/cli/main.ts" },
      output: { entryFileNames: "[name].mjs" },
    },
  },
});
