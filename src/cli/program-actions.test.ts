import { afterEach, expect, test, vi } from "vitest";
import { scenarioOf } from "../scenario/program-scenario.ts";
import { run } from "./program-actions.ts";

// No program is known to fail verification, so the verdict is supplied.
vi.mock("../runtime/verify.ts", () => ({
  verify: () => ({
    verified: false,
    failure: { message: "a(3) is out of date", span: { file: "a.f90", line: 2, column: 5 } },
    output: "",
    errorOutput: "",
  }),
}));

afterEach(() => {
  process.exitCode = undefined;
  vi.restoreAllMocks();
});

test("a failed verification exits with 3, names its cause and still prints the results", async () => {
  const [log, error] = (["log", "error"] as const).map((name) => vi.spyOn(console, name).mockReturnValue());
  const scenario = scenarioOf({ files: [{ name: "a.f90", text: "real :: a(4)\na = 1\nprint *, a\nend\n" }] });
  await run(scenario, { verify: true, json: true }, new Map([["a.f90", "course/a.f90"]]));
  expect(process.exitCode).toBe(3);
  expect(error).toHaveBeenCalledWith("course/a.f90:2:5: error[runtime]: Verification failed: a(3) is out of date");
  expect(JSON.parse(log.mock.calls[0][0]).verified).toBe(false);
});
