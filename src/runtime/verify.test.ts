import { expect, test } from "vitest";
import { example, fortran, sized, translated } from "../compiler/compile.fixture.ts";
import { everyone, NOBODY } from "../compiler/partition/executor.ts";
import { allStatements } from "../ir/statement.ts";
import { Purpose, type Spmd } from "../ir/spmd.ts";
import { ChunkWriter } from "../schedule/chunk-writer.ts";
import { Operation, type Schedule } from "../schedule/schedule.ts";
import { lower } from "./lower.ts";
import { verify } from "./verify.ts";

/** Verifies a translation after tampering with it, or with its schedule. */
function tampered(text: string, options, change: (spmd: Spmd) => Spmd, filter = (schedule: Schedule) => schedule) {
  const { spmd, createSystem } = translated(text, options);
  const changed = change(spmd);
  return verify(changed, filter(lower(changed, createSystem()).schedule), createSystem);
}

/** Loses one message: the nth send, and the receive that waits for it. */
const losing =
  (nth: number) =>
  (schedule: Schedule): Schedule => {
    let [sends, lost] = [0, ""];
    return {
      ranks: schedule.ranks,
      pull(asker) {
        const [chunk, kept] = [schedule.pull(asker), new ChunkWriter()];
        for (let i = 0; chunk && i < chunk.length; i++) {
          const { rank, kind, peer, amount, origin, payload } = chunk;
          if (kind[i] === Operation.send && sends++ === nth) lost = `${peer[i]} ${rank[i]}`;
          else if (kind[i] === Operation.receive && lost === `${rank[i]} ${peer[i]}`) lost = "";
          else kept.append(rank[i], kind[i], peer[i], amount[i], origin[i], payload[i]);
        }
        return chunk && kept;
      },
    };
  };

const vectorized = { passes: ["vectorize"] };
const same = (spmd: Spmd) => spmd;
const relaxation = fortran(
  "do t = 1, 2\ndo j = 2, n; y(j) = x(j - 1); end do\ndo j = 1, n; x(j) = x(j) + 0 * y(j); end do\nend do",
);

test("losing any one message of the schedule fails", () => {
  // 2 steps of 4 edges each way.
  const options = { ...vectorized, ...sized({ n: 8, steps: 2 }) };
  const verdicts = Array.from(
    { length: 17 },
    (_, nth) => tampered(example("jacobi.f90"), options, same, losing(nth)).verified,
  );
  expect(verdicts).toEqual([...Array.from({ length: 16 }, () => false), true]);
});

test("without its fetch, a read of another rank's element fails at that reference", () => {
  const { failure } = tampered(relaxation, vectorized, (spmd) => ({
    ...spmd,
    fetches: spmd.fetches.filter(({ measured }) => !measured),
  }));
  expect(failure).toMatchObject({
    message: "rank 1 reads x(4), which no message has brought it",
    span: { line: 8, column: 21 },
  });
});

test("an outdated copy fails even though its value is still right", () => {
  const { failure } = tampered(relaxation, vectorized, (spmd) => {
    const point = { before: spmd.program.body.find(({ span }) => span.line === 7)!, stage: 0 };
    return {
      ...spmd,
      fetches: spmd.fetches.map((fetch) => (fetch.measured ? { ...fetch, send: point, receive: point } : fetch)),
    };
  });
  expect(failure?.message).toBe("rank 1 reads x(4), from a copy that is out of date");
});

function withExecutor(line: number, executor) {
  return (spmd: Spmd): Spmd => {
    const statement = allStatements(spmd.program.body).find(
      ({ kind, span }) => kind === "assign" && span.line === line,
    )!;
    return { ...spmd, executors: new Map(spmd.executors).set(statement, executor) };
  };
}

test("a scalar that its reader did not compute fails", () => {
  const text = fortran("do j = 1, n\nu = x(j) / 3\ny(j) = u * u\nend do");
  expect(tampered(text, vectorized, withExecutor(8, NOBODY)).failure?.message).toBe(
    "rank 0 reads u, which it has not computed",
  );
});

test("a rank that computes from what it does not own fails", () => {
  const { failure } = tampered(
    fortran("do j = 1, n\ny(j) = x(j)\nend do"),
    vectorized,
    withExecutor(8, everyone(Purpose.compute)),
  );
  expect(failure?.message).toBe("rank 1 reads x(1), which no message has brought it");
});

test("restructured loops are compared with the loops as they were", () => {
  const text = fortran("do j = 2, n; do i = 2, n; a(i, j) = a(i - 1, j) + a(i, j - 1); end do; end do");
  const other = translated(text.replace("a(i - 1, j) +", "a(i - 1, j) -"), vectorized).spmd;
  expect(tampered(text, { passes: ["pipeline"] }, (spmd) => ({ ...spmd, unrestructured: other })).verified).toBe(false);
});

test("a reordered sum is verified, and its drift from source order is reported apart", () => {
  // Each 1 is lost against 2^53 in source order, but the other ranks add theirs up first.
  const text = fortran("x = 1; x(1) = 2d0 ** 53; s = 0; do j = 1, n; s = s + x(j); end do; print *, s - 2d0 ** 53");
  const { verified, output, drift } = tampered(text, vectorized, same);
  expect([verified, Number.parseFloat(output), drift]).toEqual([true, 12, { largest: 1, sameOutput: false }]);
});

test("a fault of the serial program is a refusal, not a failed verification", () => {
  const text = fortran("do i = 1, n; next(i) = 2 * i; end do\ndo i = 1, n; y(i) = x(next(i)); end do");
  expect(() => tampered(text, vectorized, same)).toThrow(/8:21: error\[out-of-bounds\]: index 18 is outside x/);
});
