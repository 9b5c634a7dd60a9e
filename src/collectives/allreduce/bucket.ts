import type { Algorithm } from "../algorithm.ts";
import { thereAndBack } from "../compose.ts";
import { ring } from "../patterns/ring.ts";

export const bucket: Algorithm = {
  name: "bucket",
  summary: "Passes partial sums round a ring, then the finished shares.",
  pattern: ({ ranks }) => thereAndBack(ring(ranks)),
  cost: () => "2(p − 1)α + 2fnβ + fnγ",
};
