import react from "@vitejs/plugin-react";
import { VitePWA } from "vite-plugin-pwa";
import { defineConfig } from "vitest/config";

/** One visit stores the whole site. The page itself comes from the network while there is one, so it is never old. */
const offline = VitePWA({
  manifest: false,
  injectRegister: "script-defer",
  workbox: {
    globPatterns: ["**/*.{html,js,css,svg,woff2,ttf}"],
    maximumFileSizeToCacheInBytes: 8_000_000,
    clientsClaim: true,
    directoryIndex: null,
    navigateFallback: null,
    runtimeCaching: [
      {
        urlPattern: ({ request }) => request.mode === "navigate",
        handler: "NetworkOnly",
        options: { precacheFallback: { fallbackURL: "index.html" } },
      },
    ],
  },
});

// `vite build` makes the page and `vite build --ssr` the command line, which serves it.
export default defineConfig(({ isSsrBuild }) => ({
  base: "./",
  plugins: [react(), !isSsrBuild && offline],
  worker: { format: "es" },
  build: isSsrBuild
    ? { outDir: "dist/cli", target: "node20", copyPublicDir: false, rolldownOptions: { input: "src/cli/main.ts" } }
    : // The one large chunk is Monaco, which loads after the first picture.
      { outDir: "dist/page", chunkSizeWarningLimit: 4000 },
  // Bundled dependencies spare each command the loading of many small files.
  ssr: {
    noExternal: isSsrBuild
      ? ["@exodus/bytes", "commander", "d3-array", "d3-format", "fflate", "js-base64", "valibot"]
      : [],
  },
  test: { include: ["src/**/*.test.{ts,tsx}"], testTimeout: 60_000 },
}));
