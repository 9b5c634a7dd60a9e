import { product } from "../../machine/topology.ts";
import {
  collectiveScenarioOf,
  studyScenarioOf,
  type CollectiveConfiguration,
  type CollectiveScenario,
  type OperationName,
  type StudyConfiguration,
  type StudyScenario,
} from "../../scenario/collective-scenario.ts";
import { machineOf, ranksOf } from "../../scenario/resolve-setting.ts";
import { settingEntries, type Setting } from "../../scenario/setting.ts";
import { configurationOf, withChange, type Comparison, type SideName } from "../../scenario/sides.ts";
import { topologyOf } from "../machine/setting-changes.ts";

export type Subject = OperationName | StudyConfiguration["study"];

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** The fields in which `before` differs from `after`. */
export function differences<Fields extends object>(before: Fields, after: Fields): Partial<Fields> {
  const own = (Object.keys(before) as (keyof Fields)[]).filter((field) => !same(before[field], after[field]));
  return Object.fromEntries(own.map((field) => [field, before[field]])) as Partial<Fields>;
}

/** P. A link may hold a faulty topology, which is for the runs to report. */
export function ranksIn(setting: Setting & Partial<Pick<CollectiveConfiguration, "grid">>): number {
  return ranksOf({ ...setting, topology: topologyOf(setting).fixed ? setting.topology : null }, setting);
}

/** Changes one side and leaves the other as it is. */
export function withSideChange<Scenario extends Comparison<object>>(
  scenario: Scenario,
  side: SideName,
  change: Partial<Scenario["shared"]>,
): Scenario {
  const of = (name: SideName): object => ({ ...configurationOf(scenario, name), ...(name === side && change) });
  return { ...scenario, shared: of("after"), before: differences(of("before"), of("after")), after: {} };
}

/** The parameters with these ports, which are no edit if they are the machine's own. */
export function withPorts({ machine, parameters }: Setting, ports: string): Setting["parameters"] {
  const { ports: _, ...others } = parameters;
  return machineOf({ machine, parameters: others }).ports === ports ? others : { ...others, ports };
}

/** Changes the call or its setting. A root or a grid that no longer fits the ranks gives way. */
export function withCall(scenario: CollectiveScenario, change: Partial<CollectiveConfiguration>): CollectiveScenario {
  const changed = withChange(scenario, change);
  const { root, grid } = changed.shared;
  const outgrown = grid && change.procs && change.procs !== product(grid);
  const ranks = ranksIn({ ...changed.shared, ...(outgrown && { grid: null }) });
  const shared = { ...changed.shared, ...(outgrown && { grid: null }), ...(root >= ranks && { root: 0 }) };
  // Ports are one of the parameters, so a side with ports of its own has to be given the rest.
  const ports = change.parameters && scenario.before.parameters && machineOf(configurationOf(scenario, "before")).ports;
  const before = { ...changed.before, ...(ports && { parameters: withPorts(shared, ports) }) };
  return withSideChange({ ...collectiveScenarioOf(shared, before), after: changed.after }, "before", {});
}

/** Designs are named after their grids, so other ranks or sizes start again from the fastest and the slowest. */
export function withStudy(scenario: StudyScenario, change: Partial<StudyConfiguration>): StudyScenario {
  const { shared, before, after } = withChange(scenario, change);
  const sizeOf = (each: StudyConfiguration): unknown => [
    ranksIn(each),
    each.shape,
    each.points,
    each.dimensions,
    each.dimensions === 3 && each.topology,
  ];
  const renamed = !same(sizeOf(shared), sizeOf(scenario.shared));
  const own = ({ design, ...others }: Partial<StudyConfiguration>): Partial<StudyConfiguration> =>
    renamed || design === undefined ? others : { ...others, design };
  return {
    ...studyScenarioOf({ ...shared, ...(renamed && { design: null }) }),
    before: own(before),
    after: own(after),
  };
}

/** These have no rule in MPICH, so their plainest algorithm is the baseline. */
const BASELINES: Partial<Record<OperationName, string>> = { shift: "sequential", butterfly: "exchange" };

/** Another operation or study on the same machine. */
export function withSubject(
  scenario: CollectiveScenario | StudyScenario,
  subject: Subject,
): CollectiveScenario | StudyScenario {
  const { shared } = scenario;
  const setting = Object.fromEntries(Object.entries(shared).filter(([field]) => Object.hasOwn(settingEntries, field)));
  if (subject === "matrix" || subject === "fft" || subject === "local")
    return studyScenarioOf({ ...setting, study: subject });
  return collectiveScenarioOf(
    { ...(scenario.kind === "collective" ? scenario.shared : setting), operation: subject, algorithm: "auto" },
    { algorithm: BASELINES[subject] ?? "mpich" },
  );
}
