import { expect, test } from "vitest";
import { PRESETS } from "../../machine/presets.ts";
import { benchOf, simulateDesign, withFirstMessageLost } from "../../scenario/collective.fixture.ts";
import { volumeFfts } from "./volume-fft.ts";

const on = (topology: string) => benchOf({ topology }).problem;

test.each([
  [4, "torus:2"],
  [64, "torus:4x2"],
  [2048, "mesh:8x2x2"],
  [1024, "hypercube:3"],
])("every all-to-all gives the 3-D transform of %i points on %s", (points, topology) => {
  for (const { check, stages } of volumeFfts(points, on(topology))) expect(check(stages, 5)).toBeLessThan(1e-10);
});

test("losing a message spoils it", () => {
  for (const { check, stages } of volumeFfts(512, on("torus:4x2"))) {
    const [spoiled] = withFirstMessageLost(stages);
    expect(check(spoiled, 1)).not.toBeLessThan(1e-5);
  }
});

test("each point that is not already at its rank moves once, or by rows and then columns", () => {
  const designs = volumeFfts(4096, on("torus:4x4"));
  const moved = (name: string) =>
    simulateDesign(
      designs.find(({ choices }) => choices["all-to-all"] === name),
      PRESETS.textbook,
    ).totals.bytes / 16;
  expect([moved("two-phase"), moved("virtual-mesh:4x4")]).toEqual([(4096 * 15) / 16, (2 * 4096 * 3) / 4]);
});

test("too few points for one transpose are refused", () => {
  expect(() => volumeFfts(128, on("torus:4x4"))).toThrow("a point for each pair of ranks");
});
