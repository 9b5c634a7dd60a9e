import { expose } from "comlink";
import { afterEach, expect, test, vi } from "vitest";
import { refuse } from "../ir/diagnostic.ts";
import { createHost } from "./host.ts";
import { Lane } from "./lane.ts";

const workers = [];
const started = [];
let column: Float64Array;

const tasks = {
  *double(input: number) {
    started.push(input);
    yield { text: "Doubling" };
    column = Float64Array.of(2 * input);
    return { trace: { column } };
  },
  *endless() {
    for (;;) yield { text: "Spinning" };
  },
  *refused() {
    yield { text: "Reading" };
    refuse("syntax", "no good");
  },
};

/** Runs the real host over a channel. A stuck one gets no messages, like a worker in a loop that never yields. */
function createWorker() {
  const { port1, port2 } = new MessageChannel();
  expose(createHost(tasks), port2);
  const send = port1.postMessage.bind(port1);
  const worker = Object.assign(port1, {
    stuck: false,
    terminate: vi.fn(() => port1.close()),
    postMessage: (message, transfers) => worker.stuck || send(message, transfers),
  });
  workers.push(worker);
  return worker;
}

const ignore = () => {};
const doubled = (value: number) => ({ kind: "done", result: { trace: { column: Float64Array.of(value) } } });

/** Resolves once the job is under way. */
function startEndless(lane: Lane) {
  return new Promise((resolve) => {
    const outcome = lane.run("endless", undefined, () => resolve({ outcome }));
  });
}

afterEach(() => {
  vi.useRealTimers();
  for (const worker of workers.splice(0)) worker.close();
  started.length = 0;
});

test("a result's columns are transferred, not copied", async () => {
  expect(await new Lane(createWorker).run("double", 21, ignore)).toEqual(doubled(42));
  expect(column.byteLength).toBe(0);
});

test("of several queued jobs only the newest runs", async () => {
  const lane = new Lane(createWorker);
  const outcomes = await Promise.all([1, 2, 3].map((input) => lane.run("double", input, ignore)));
  expect(outcomes).toEqual([undefined, undefined, doubled(6)]);
  expect(started).toEqual([3]);
});

test("a job that yields is cancelled on the same warm worker", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const lane = new Lane(createWorker);
  const { outcome } = await startEndless(lane);
  expect(await lane.run("double", 1, ignore)).toEqual(doubled(2));
  expect(await outcome).toBeUndefined();
  expect(workers).toHaveLength(1);
});

async function stuckLane() {
  const lane = new Lane(createWorker);
  let outcome: ReturnType<Lane["run"]>;
  await new Promise((resolve) => {
    // The request after the first report gets through, and the one after the second does not.
    outcome = lane.run("endless", undefined, () => (workers[0].stuck ? resolve() : (workers[0].stuck = true)));
  });
  return { lane, outcome };
}

test("a worker that does not answer is replaced when its job is cancelled", async () => {
  const { lane, outcome } = await stuckLane();
  expect(await lane.run("double", 4, ignore)).toEqual(doubled(8));
  expect(await outcome).toBeUndefined();
  expect(workers[0].terminate).toHaveBeenCalled();
});

test("a worker that dies is reported, and replaced for the next job", async () => {
  const { lane, outcome } = await stuckLane();
  workers[0].dispatchEvent(Object.assign(new Event("error"), { message: "out of memory" }));
  expect((await outcome).diagnostics[0].message).toContain("out of memory");
  expect(await lane.run("double", 5, ignore)).toEqual(doubled(10));
});

test("a refusal arrives as its diagnostics", async () => {
  expect(await new Lane(createWorker).run("refused", undefined, ignore)).toMatchObject({
    kind: "refused",
    diagnostics: [{ code: "syntax", message: "no good" }],
  });
});
