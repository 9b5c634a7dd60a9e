import type { Lesson } from "./lesson.ts";
import { adi, luLayouts, pipelineGrain, relaxations } from "./lessons/dependences.ts";
import { byHand, optimizations, scaling, stripsOrTiles } from "./lessons/messages.ts";
import { bisection, grayCodes, longTorus, matrixVector } from "./lessons/networks.ts";

/** By topic, in an order in which a course might take them. */
export const LESSONS: Readonly<Record<string, readonly Lesson[]>> = {
  "The cost of messages": [byHand, optimizations, stripsOrTiles, scaling],
  "Dependences and layouts": [pipelineGrain, relaxations, luLayouts, adi],
  "Collectives and networks": [matrixVector, bisection, grayCodes, longTorus],
};
