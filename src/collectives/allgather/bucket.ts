import type { Algorithm } from "../algorithm.ts";
import { ring } from "../patterns/ring.ts";

export const bucket: Algorithm = {
  name: "bucket",
  summary: "Passes the shares round a ring.",
  pattern: ({ ranks }) => ring(ranks),
  cost: () => "(p − 1)α + fnβ",
};
