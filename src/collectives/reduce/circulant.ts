import { reversed } from "../algorithm.ts";
import { circulant as broadcast } from "../broadcast/circulant.ts";

export const circulant = reversed(broadcast, {
  summary: "Halving on a circulant graph, then a gather up a spanning tree.",
  cost: () => "2Lα + 2fnβ + fnγ",
});
