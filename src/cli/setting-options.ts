import { InvalidArgumentError, Option, type Command } from "commander";
import { messageOf, refuse } from "../scenario/failure.ts";
import { machineOf, parseMachine, PRESET_NAMES } from "../scenario/resolve-setting.ts";
import { NETWORKS, PLACEMENTS, type Setting } from "../scenario/setting.ts";
import { parseCount, parseSeed } from "../scenario/typed-values.ts";
import { readFile } from "./read-file.ts";

export interface Assignment {
  readonly name: string;
  readonly value: string;
}

export interface SettingOptions extends Partial<
  Pick<Setting, "topology" | "network" | "placement" | "procs" | "seed">
> {
  readonly machine?: string;
  readonly param?: readonly Assignment[];
  readonly ports?: string;
}

/** Has commander report a refused value together with its option. */
export function parsed<Value>(parse: (text: string) => Value): (text: string) => Value {
  return (text) => {
    try {
      return parse(text);
    } catch (error) {
      throw new InvalidArgumentError(`${messageOf(error)}.`);
    }
  };
}

export function repeated<Value>(parse: (text: string) => Value): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, parsed(parse)(text)];
}

function parseAssignment(text: string): Assignment {
  const [, name, value] = /^\s*([^=\s]+)\s*=(.*)$/s.exec(text) ?? refuse("option", "Write NAME=VALUE");
  return { name, value: value.trim() };
}

export function addSettingOptions(command: Command): Command {
  return command
    .optionsGroup("Machine:")
    .option("--machine <NAME|FILE>", `${PRESET_NAMES.join(", ")}, or a JSON file (default: ipsc860)`)
    .option("--param <NAME=VALUE>", "override a machine parameter; repeatable", repeated(parseAssignment))
    .option("--topology <SHAPE>", "hypercube, torus[:8x4x4], mesh[:4x4] or fat-tree[:ARITY[:TAPER,...]]")
    .addOption(
      new Option("--network <MODEL>", "no contention, busy links, or full buffers too; links by default").choices(
        NETWORKS,
      ),
    )
    .addOption(new Option("--ports <PORTS>", "links at work on a node at once").choices(["one", "all"]))
    .addOption(new Option("--placement <CODE>", "of ranks on nodes; binary by default").choices(PLACEMENTS))
    .option("--procs <P>", "the number of ranks", parsed(parseCount))
    .option("--seed <N>", "for random numbers and placement (default: 1)", parsed(parseSeed))
    .optionsGroup("Options:");
}

/** The fields that have a value, so that spreading them overrides nothing else. */
export function given<Fields extends object>(fields: Fields): Partial<Fields> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<Fields>;
}

/** What the options change. `--param` adds to the parameters of `stored`, unless the machine changes too. */
export function settingFrom(options: SettingOptions, stored?: Setting): Partial<Setting> {
  const { param = [], ports, topology, network, placement, procs, seed } = options;
  const isFile = /[./\\]/.test(options.machine ?? "");
  const machine =
    options.machine && isFile ? parseMachine(readFile(options.machine).text, options.machine) : options.machine;
  const changes = { ...Object.fromEntries(param.map(({ name, value }) => [name, value])), ...given({ ports }) };
  // The schema would drop a name such as `constructor` in silence.
  machineOf({ machine: machine ?? "textbook", parameters: changes });
  const added = Object.keys(changes).length > 0 ? { ...stored?.parameters, ...changes } : undefined;
  const parameters = machine === undefined ? added : changes;
  return given({ machine, parameters, topology, network, placement, procs, seed });
}
