import { reversed } from "../algorithm.ts";
import { circulant as allgather } from "../allgather/circulant.ts";

export const circulant = reversed(allgather, {
  summary: "Träff's circulant graph: halving with skips of ⌈p/2⌉, ⌈p/4⌉, …. Optimal for any p.",
  cost: () => "Lα + fn(β + γ)",
});
