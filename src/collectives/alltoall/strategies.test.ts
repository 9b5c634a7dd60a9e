import { expect, test } from "vitest";
import { faultOf, planFor, timeFor } from "../../scenario/collective.fixture.ts";
import { peakTime } from "./peak.ts";

const STRATEGIES = ["direct-adaptive", "direct-deterministic", "throttled", "two-phase", "virtual-mesh"];

const call = (topology: string, algorithm: string, bytes: number, parameters = {}) =>
  ({ operation: "alltoall", machine: "bgl", network: "packets", topology, algorithm, bytes, parameters }) as const;

const share = (...given: Parameters<typeof call>) =>
  peakTime(planFor(call(...given)).problem) / timeFor(call(...given));

test.each(["torus:2", "torus:7", "torus:3x5x2", "torus:1x6x4", "mesh:2x9", "mesh:3x3x3", "torus:2x2x3x2"])(
  "on %s every strategy delivers the data, and none that sends each message by itself passes the peak",
  (topology) => {
    for (const algorithm of STRATEGIES) {
      expect(faultOf(planFor(call(topology, algorithm, 500)))).toBeUndefined();
      if (algorithm !== "virtual-mesh") expect(share(topology, algorithm, 5000)).toBeLessThanOrEqual(1);
    }
  },
);

test("data arrives when a rank sends many rounds ahead, and when ranks are fewer than nodes", () => {
  const given = { ...call("torus:8x8x5", "two-phase", 8), procs: 300, placement: "random" } as const;
  expect(faultOf(planFor(given))).toBeUndefined();
  expect(timeFor(given)).toBeGreaterThanOrEqual(299 * 3.2e-6 * (1 - 1e-9));
});

test("the peak counts a pair's packets with their headers", () => {
  // 192 B and a 48 B header are one packet of 270 B on the wire, and 128 × 16/8 of them cross a middle link.
  expect(peakTime(planFor(call("torus:4x16x2", "two-phase", 192)).problem)).toBeCloseTo((256 * 270) / 175e6, 12);
});

test.each(["torus:16x4x4", "torus:4x4x16"])(
  "on %s direct routing loses to full buffers, and two-phase does not",
  (topology) => {
    const free = { sendOverhead: 0, receiveOverhead: 0 };
    expect(share(topology, "direct-adaptive", 432, free)).toBeLessThan(0.85);
    expect(share(topology, "two-phase", 432, free)).toBeGreaterThan(0.95);
    expect(share(topology, "direct-adaptive", 432, { ...free, bufferPackets: 1024 })).toBeGreaterThan(0.9);
  },
);

test.each([
  ["torus:8x8x8", 1920, "direct-adaptive"],
  ["torus:16x8x8", 1920, "two-phase"],
  ["mesh:8x32", 1920, "two-phase"],
  ["torus:8x8x8", 8, "virtual-mesh:32x16"],
  ["torus:8x32x16", 8, "virtual-mesh:64x64"],
])("on %s at %i B auto takes %s", (topology, bytes, name) => {
  expect(planFor(call(topology, "auto", bytes)).name).toBe(name);
});
