import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

// `vite build` makes the page and `vite build --ssr` the command line, which serves it.
export default defineConfig(({ isSsrBuild }) => ({
  base: "./",
  plugins: [react()],
  worker: { format: "es" },
  build: isSsrBuild
    ? { outDir: "dist/cli", target: "node20", copyPublicDir: false, rolldownOptions: { input: "src/cli/main.ts" } }
    : // The one large chunk is Monaco, which loads after the first picture.
      { outDir: "dist/page", chunkSizeWarningLimit: 4000 },
  // Bundled dependencies spare each command the loading of many small files.
  ssr: { noExternal: isSsrBuild ? ["@exodus/bytes", "commander", "d3-format", "fflate", "js-base64", "valibot"] : [] },
  test: { include: ["src/**/*.test.{ts,tsx}"], testTimeout: 60_000 },
}));
