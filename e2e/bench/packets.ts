import { packetCount } from "../../src/machine/packet-cost.ts";
import { PRESETS } from "../../src/machine/presets.ts";
import { runCollective } from "../../src/scenario/collective-run.ts";
import { collectiveScenarioOf } from "../../src/scenario/collective-scenario.ts";
import { complete } from "../../src/scenario/work.ts";
import { saturation, TRAFFIC } from "../../src/simulator/networks/packets/saturation.fixture.ts";

const rounded = (value: number): number => Number(value.toPrecision(3));

function allToAll(topology: string, algorithm: string, bytes: number): { rate: number; share: number } {
  const call = { operation: "alltoall", machine: "bgl", network: "packets", topology, algorithm, bytes } as const;
  const before = process.cpuUsage();
  const { trace, peakFraction } = complete(runCollective(collectiveScenarioOf(call).shared, { totalsOnly: true }));
  const { user, system } = process.cpuUsage(before);
  const messageHops = trace.totals.messagesByHops.reduce((sum, messages, hops) => sum + messages * hops, 0);
  return { rate: (messageHops * packetCount(PRESETS.bgl, bytes)) / (user + system), share: peakFraction ?? NaN };
}

export function packetSpeed(): void {
  console.log("Millions of packet-hops a CPU-second in an all-to-all, median of 3 runs");
  const cases = [
    ["torus:8x8x8", "direct-adaptive", 1920],
    ["torus:16x4x4", "direct-adaptive", 1920],
    ["torus:16x4x4", "direct-deterministic", 1920],
    ["torus:16x4x4", "two-phase", 1920],
    ["torus:16x8x8", "two-phase", 192],
  ] as const;
  const rows = cases.map(([topology, algorithm, bytes]) => {
    const [, { rate, share }] = [0, 1, 2]
      .map(() => allToAll(topology, algorithm, bytes))
      .sort((a, b) => a.rate - b.rate);
    return [`${topology}, ${algorithm}, ${bytes} B`, { "packet-hops": rounded(rate), "share of peak": rounded(share) }];
  });
  console.table(Object.fromEntries(rows));
}

export function packetSaturation(): void {
  console.log("Flits a node and cycle at saturation");
  const rows = TRAFFIC.map((traffic) => [
    traffic.name,
    {
      deterministic: rounded(saturation(traffic, "deterministic", 2048)),
      BookSim: traffic.bookSim,
      ideal: rounded(traffic.ideal.deterministic),
      adaptive: rounded(saturation(traffic, "adaptive", 2048)),
      "adaptive ideal": rounded(traffic.ideal.adaptive),
    },
  ]);
  console.table(Object.fromEntries(rows));
}
