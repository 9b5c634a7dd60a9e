import { expect, test } from "vitest";
import { seededRandom } from "../machine/random.ts";
import { EventQueue } from "./event-queue.ts";

test.each([1, 2, 3])("events come out as a stable sort by time would give them (seed %d)", (seed) => {
  const random = seededRandom(seed);
  const delays = [() => 0, () => 0.25, () => random(), () => random() * 1e-12, () => random() * 1e3];
  const queue = new EventQueue();
  const [pushed, popped] = [[], []];
  while (pushed.length < 5000 || !queue.empty) {
    if (pushed.length < 5000 && (queue.empty || random() < 0.55)) {
      const time = queue.now + delays[Math.floor(random() * delays.length)]();
      queue.push(time, pushed.length);
      pushed.push({ event: pushed.length, time });
    } else popped.push({ event: queue.pop(), time: queue.now });
  }
  expect(popped).toEqual(pushed.toSorted((a, b) => a.time - b.time));
});
