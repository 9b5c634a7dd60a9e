import { reversed } from "../algorithm.ts";
import { linear as scatter } from "../scatter/linear.ts";

export const linear = reversed(scatter, {
  summary: "Each rank sends its share straight to the root.",
});
