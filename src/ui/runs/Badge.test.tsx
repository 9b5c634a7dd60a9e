import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Badge } from "./Badge.tsx";

const timing = { kind: "done" };
const SIDES = {
  passed: { timing, check: { kind: "done", result: { verified: true } } },
  failed: { timing, check: { kind: "done", result: { verified: false } } },
  checking: { timing, check: { kind: "running" } },
  timing: { timing: { kind: "running" } },
  refused: { timing, check: { kind: "refused", diagnostics: [] } },
  stopped: { timing: { kind: "stopped" } },
};

test.each([
  ["passed", "passed", "Verified"],
  ["checking", "passed", "Verifying…"],
  ["passed", "timing", "Verifying…"],
  ["refused", "passed", "Not checked"],
  ["passed", "stopped", "Not checked"],
  ["passed", "failed", "Verification failed"],
  ["failed", "checking", "Verification failed"],
])("with one side %s and the other %s, the badge reads %s", (before, after, text) => {
  const html = renderToStaticMarkup(<Badge sides={[SIDES[before], SIDES[after]]}>details</Badge>);
  expect(html.replace(/<[^>]*>/g, "")).toBe(text);
});
