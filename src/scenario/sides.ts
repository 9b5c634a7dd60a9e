import * as v from "valibot";

/**
 * Rises only when a stored field changes its meaning or shape, and then with a step that upgrades older values.
 * New optional fields and new kinds keep it.
 */
export const VERSION = 1;

export const SIDES = ["before", "after"] as const;
export type SideName = (typeof SIDES)[number];

/** Two runs: what they share, and what each has of its own. Any field can be a side's own. */
export interface Comparison<Configuration> {
  readonly shared: Configuration;
  readonly before: Partial<Configuration>;
  readonly after: Partial<Configuration>;
}

type Whole<Entries extends v.ObjectEntries> = v.StrictObjectSchema<Entries, undefined>;
type Output<Entries extends v.ObjectEntries> = v.InferOutput<Whole<Entries>>;
type Input<Entries extends v.ObjectEntries> = v.InferInput<Whole<Entries>>;

type ComparisonSchema<Kind extends string, Entries extends v.ObjectEntries> = Whole<{
  version: v.LiteralSchema<typeof VERSION, undefined>;
  kind: v.LiteralSchema<Kind, undefined>;
  shared: Whole<Entries>;
  before: SideSchema<Entries>;
  after: SideSchema<Entries>;
}>;

type SideSchema<Entries extends v.ObjectEntries> = v.OptionalSchema<
  v.GenericSchema<Partial<Input<Entries>>, Partial<Output<Entries>>>,
  Partial<Input<Entries>>
>;

/** The schema of one kind of scenario, from the fields of one run. */
export function comparisonOf<const Kind extends string, const Entries extends v.ObjectEntries>(
  kind: Kind,
  entries: Entries,
): ComparisonSchema<Kind, Entries> {
  // What a side leaves out comes from `shared`, so the fields' defaults must not fill it in.
  const ownEntries = Object.entries(entries).map(([name, schema]) => [name, v.exactOptional(schema)]);
  const side = v.optional(v.strictObject(Object.fromEntries(ownEntries)), {}) as unknown as SideSchema<Entries>;
  return v.strictObject({
    version: v.literal(VERSION),
    kind: v.literal(kind),
    shared: v.strictObject(entries),
    before: side,
    after: side,
  });
}

export function configurationOf<Configuration>(scenario: Comparison<Configuration>, side: SideName): Configuration {
  return { ...scenario.shared, ...scenario[side] };
}

/** Changes the after side, and the before side too except where it has a value of its own. */
export function withChange<Scenario extends Comparison<object>>(
  scenario: Scenario,
  change: Partial<Scenario["shared"]>,
): Scenario {
  return { ...scenario, shared: { ...scenario.shared, ...change }, after: without(scenario.after, change) };
}

/** Changes one side alone. */
export function withOwn<Scenario extends Comparison<object>>(
  scenario: Scenario,
  side: SideName,
  change: Partial<Scenario["shared"]>,
): Scenario {
  const shared = new Map(Object.entries(scenario.shared));
  // A value that is the shared one again goes back to following it.
  const own = Object.entries({ ...scenario[side], ...change }).filter(
    ([name, value]) => !Object.hasOwn(change, name) || JSON.stringify(value) !== JSON.stringify(shared.get(name)),
  );
  return { ...scenario, [side]: Object.fromEntries(own) };
}

/** Changes both sides, whatever they have of their own. */
export function withShared<Scenario extends Comparison<object>>(
  scenario: Scenario,
  change: Partial<Scenario["shared"]>,
): Scenario {
  return { ...withChange(scenario, change), before: without(scenario.before, change) };
}

const without = (fields: object, change: object): object =>
  Object.fromEntries(Object.entries(fields).filter(([name]) => !Object.hasOwn(change, name)));
