import { lacksPowerOfTwo, type Algorithm } from "../algorithm.ts";
import { acrossDimensions } from "./slots.ts";

export const exchange: Algorithm = {
  name: "exchange",
  summary:
    "Johnsson's personalized exchange: across each dimension in turn, partners swap the half that belongs on the other side.",
  lacks: lacksPowerOfTwo,
  pattern: ({ ranks }) => acrossDimensions(ranks, 0),
  cost: () => "L(α + pnβ/2)",
};
