import { baseline } from "../algorithm.ts";
import { bruck } from "./bruck.ts";
import { pairwise } from "./pairwise.ts";
import { scattered } from "./scattered.ts";

export const mpich = baseline(
  "mpich",
  "MPICH today: Bruck to 256 B on 8 ranks or more, scattered to 32 KiB, then pairwise.",
  ({ ranks, bytes }) => {
    if (bytes <= 256 && ranks >= 8) return bruck;
    return bytes <= 32_768 ? scattered : pairwise;
  },
);
