import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["e2e/peers/*.test.ts"], globalSetup: "e2e/peers/require-tools.ts", testTimeout: 120_000 },
});
