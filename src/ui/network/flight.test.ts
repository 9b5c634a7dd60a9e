import { expect, test } from "vitest";
import { flightOf } from "./flight.ts";

/** Sent at 10, at the first link at 11, held before the second from 12 to 16, in at 20. */
const held = {
  sent: [10],
  arrived: [20],
  hopOffsets: [0, 3],
  hopDelay: [1, 6, 7],
  hopWait: [0, 4, 0],
};

test("a still picture shows a message leave, wait and arrive when the trace says", () => {
  const at = (time) => flightOf(held, 0, time, 0);
  expect(at(10.5)).toMatchObject({ phase: "leaving", progress: 0 });
  expect(at(11.5)).toMatchObject({ phase: "moving", progress: 0.5 });
  expect(at(12)).toMatchObject({ phase: "waiting", progress: 1 });
  expect(at(15.9)).toMatchObject({ phase: "waiting", progress: 1 });
  expect(at(18)).toMatchObject({ phase: "moving", progress: 2 });
  expect(at(23)).toEqual({ phase: "arrived", progress: 3, age: 3 });
});

test("a short flight is drawn out to the least time, and its wait keeps its share", () => {
  const phases = Array.from({ length: 100 }, (_, second) => flightOf(held, 0, 11.5 + second, 90).phase);
  expect(phases.indexOf("arrived")).toBe(90);
  expect(phases.filter((phase) => phase === "waiting")).toHaveLength(40);
});

test("a flight that takes no time is still seen on every hop", () => {
  const instant = { sent: [0], arrived: [0], hopOffsets: [0, 2], hopDelay: [0, 0], hopWait: [0, 0] };
  expect([1, 3].map((time) => flightOf(instant, 0, time, 4).progress)).toEqual([0.5, 1.5]);
});
