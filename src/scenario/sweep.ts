import { PARAMETER_NAMES, PARAMETERS } from "../machine/parameters.ts";
import { refuse } from "./failure.ts";
import { passesOf } from "./passes.ts";
import { withDefine, type Configuration } from "./program-scenario.ts";
import { machineOf } from "./resolve-setting.ts";
import { NETWORKS, PLACEMENTS } from "./setting.ts";
import { parseNumbers, parseWords } from "./sweep-values.ts";
import { parseCount, parseDefine, parseNumber, parsePasses, parseSeed } from "./typed-values.ts";

const MOST_POINTS = 1024;

type Change = Partial<Configuration>;

/** Something that can be varied. */
interface Option {
  readonly numeric: boolean;
  /** Of a number, if it has one. */
  readonly unit?: string;
  readonly change: (value: string, configuration: Configuration) => Change;
}

function oneOf<Choice extends string>(choices: readonly Choice[], text: string): Choice {
  return choices.find((choice) => choice === text) ?? refuse("option", `"${text}" is not one of ${choices.join(", ")}`);
}

const parameterOption = (name: keyof typeof PARAMETERS): Option => {
  const parameter = PARAMETERS[name];
  return {
    numeric: parameter.kind === "number",
    unit: parameter.kind === "number" ? parameter.unit : undefined,
    change: (value, { parameters }) => ({ parameters: { ...parameters, [name]: value } }),
  };
};

const sizeOption = (name: string): Option => ({
  numeric: true,
  change: (value, { defines }) => ({ defines: withDefine(defines, name, value) }),
});

const OPTIONS = new Map<string, Option>([
  // A grid and a candidate layout are for one P.
  ["procs", { numeric: true, change: (value) => ({ procs: parseCount(value), grid: null, candidate: null }) }],
  ["strip", { numeric: true, change: (value) => ({ strip: parseCount(value) }) }],
  ["seed", { numeric: true, change: (value) => ({ seed: parseSeed(value) }) }],
  ["topology", { numeric: false, change: (topology) => ({ topology }) }],
  ["machine", { numeric: false, change: (machine) => ({ machine }) }],
  ["network", { numeric: false, change: (value) => ({ network: oneOf(NETWORKS, value) }) }],
  ["placement", { numeric: false, change: (value) => ({ placement: oneOf(PLACEMENTS, value) }) }],
  ["opt", { numeric: false, change: (value) => ({ passes: parsePasses(value.replaceAll("+", ",")), without: [] }) }],
  ...PARAMETER_NAMES.map((name) => [name, parameterOption(name)] as const),
]);

/** Marks a size, which may share its name with an option. */
export const SIZE_PREFIX = "set:";

export interface Variation extends Option {
  readonly name: string;
  /** Numbers are in rising order. */
  readonly values: readonly string[];
}

/** As in procs=1..64, topology=torus,mesh or set:n=64,100. A name that is no option is that of a size. */
export function parseVariation(text: string): Variation {
  const [, name, list] =
    /^\s*((?:set:)?[A-Za-z_$][\w$]*)\s*=(.*)$/s.exec(text) ??
    refuse("option", `"${text}" is not NAME=VALUES, such as procs=1..64`);
  const size = name.replace(SIZE_PREFIX, "");
  const option = OPTIONS.get(name) ?? sizeOption(size);
  if (!list.trim()) refuse("option", `${name} is given no values`);
  if (!OPTIONS.has(name) && /^\s*[a-z]/i.test(list))
    refuse(
      "option",
      `${size} is taken for a size, which needs numbers. The options are ${[...OPTIONS.keys()].join(", ")}`,
    );
  const values = option.numeric ? parseNumbers(list, MOST_POINTS).map(String) : parseWords(list);
  return { ...option, name: OPTIONS.has(name) ? name : SIZE_PREFIX + size, values };
}

/** Weak scaling: each size is given for one rank, and grows with the `dimensions`-th root of P. */
export interface Growth {
  readonly sizes: readonly string[];
  readonly dimensions: number;
}

function grow({ sizes, dimensions }: Growth, ranks: number, defines: Configuration["defines"]): Change {
  const grown = sizes.reduce((all, text) => {
    const { name, value } = text.includes("=")
      ? parseDefine(text)
      : refuse("option", `Give ${text} its value on one rank, as in ${text}=32`);
    return withDefine(all, name, String(Math.round(parseNumber(value) * ranks ** (1 / dimensions))));
  }, defines);
  return { defines: grown };
}

export interface SweepPoint {
  /** One for each variation. */
  readonly values: readonly string[];
  /** What sets the point apart from the configuration that the sweep is about. */
  readonly change: Change;
}

/** Every combination of values, with those of the first variation changing fastest. */
export function sweepPoints(base: Configuration, variations: readonly Variation[], growth: Growth): SweepPoint[] {
  const names = variations.map(({ name }) => name);
  if (names.length > 2) refuse("option", "A sweep varies one or two options");
  if (names[0] === names[1]) refuse("option", `${names[0]} is varied twice`);
  if (growth.sizes.length > 0 && !names.includes("procs")) refuse("option", "Weak scaling needs procs to be varied");
  const count = variations.reduce((product, { values }) => product * values.length, 1);
  if (count > MOST_POINTS) refuse("option", `A sweep has at most ${MOST_POINTS} points, and this one has ${count}`);

  const points = variations.reduce<SweepPoint[]>(
    (earlier, variation) =>
      variation.values.flatMap((value) =>
        earlier.map(({ values, change }) => ({
          values: [...values, value],
          change: { ...change, ...variation.change(value, { ...base, ...change }) },
        })),
      ),
    [{ values: [], change: {} }],
  );
  return points.map(({ values, change }) => {
    const configuration = { ...base, ...change };
    // A misspelt machine or pass is refused before anything runs.
    machineOf(configuration);
    passesOf(configuration);
    const grown = growth.sizes.length > 0 && grow(growth, configuration.procs!, configuration.defines);
    return { values, change: { ...change, ...grown } };
  });
}
