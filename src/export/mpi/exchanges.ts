import { isHarmless } from "../../ir/expression.ts";
import { gapTo, isHarmlessHome, ownersOf, type GridAxis, type Layout } from "../../ir/layout.ts";
import { Printer } from "../../ir/print.ts";
import { isElementwise, type Fetch, type Need } from "../../ir/spmd.ts";
import { isFloat } from "../../ir/value.ts";
import { parametersOf } from "../../plan/levels.ts";
import type { Context } from "./context.ts";
import { NeedWriter, shapeOf } from "./needs.ts";
import { comment, cType, indented } from "./syntax.ts";

/** The function of the run-time support that sets the messages off. */
export type Transport = "send_messages" | "send_to_all" | "send_all_to_all";

export interface ExchangeRequest {
  readonly purpose: string;
  readonly parts: Fetch["parts"];
  readonly transport: Transport;
  /** Each need is of one element, which is sent whatever its guards say. */
  readonly isSingle?: boolean;
  /** In place of the arrays' own. */
  readonly layout?: Layout;
  /** A statement to end with, in place of sending. The plan is then one for a reduction. */
  readonly prepare?: (exchange: string) => string;
}

export interface Exchange {
  readonly name: string;
  /** The statement that plans and starts it. */
  readonly start: string;
}

/** The highest tag that every MPI allows. */
const MOST_TAGS = 32_767;

/** Defines each exchange, with a function that states its needs and starts it. */
export class Exchanges {
  private readonly cx: Context;
  private readonly ofFetches = new Map<Fetch, Exchange>();
  private count = 0;

  constructor(cx: Context) {
    this.cx = cx;
  }

  /** What serves only output goes by collectives, so that the point-to-point messages are just the simulated ones. */
  of(fetch: Fetch): Exchange {
    if (this.ofFetches.has(fetch)) return this.ofFetches.get(fetch)!;
    const { collective, measured } = fetch;
    const isSingle = isElementwise(fetch);
    const isShared = collective ? collective !== "alltoall" : isSingle && fetch.send.before === fetch.receive.before;
    const exchange = this.define({
      purpose: collective ?? (measured ? "fetch" : "gather"),
      parts: fetch.parts,
      transport: measured && !collective ? "send_messages" : isShared ? "send_to_all" : "send_all_to_all",
      isSingle,
    });
    this.ofFetches.set(fetch, exchange);
    return exchange;
  }

  define({ purpose, parts, transport, layout, prepare, isSingle }: ExchangeRequest): Exchange {
    const { cx } = this;
    const needs = parts.flat();
    const layoutOf = ({ element }: Need): Layout => layout ?? cx.spmd.layouts.get(element.array)!;
    const arrays = [...new Set(needs.map(({ element }) => cx.names.of(element.array)))];
    const name = cx.names.fresh(`${purpose}_${arrays.slice(0, 3).join("_")}`);
    const starter = cx.names.fresh(`start_${name}`);
    const printer = new Printer(cx.spmd.program.language);
    const shapesOf = (need: Need): ReturnType<typeof shapeOf>[] =>
      need.readers.map((home) => shapeOf(isSingle ? { ...need, guards: [] } : need, home));
    const stated = parts.flatMap((list, part) =>
      list.flatMap((need) => [
        comment(`${printer.expression(need.element)}, line ${need.element.span.line}`),
        ...shapesOf(need).flatMap((shape) => new NeedWriter(cx, shape).lines(name, part, need, layoutOf(need))),
      ]),
    );

    const parameters = [...new Set(needs.flatMap(shapesOf).flatMap(parametersOf))];
    const values = parameters.map((variable) => cx.scalar(variable)).join(", ");
    const mayKeep =
      parameters.every(({ type }) => !isFloat(type) && type !== "text") &&
      needs.every(({ element, readers }) => element.subscripts.every(isHarmless) && readers.every(isHarmlessHome));
    const key = `${parameters.length}, ${values ? `(long[]){${values}}` : "NULL"}`;
    const planning = mayKeep
      ? [`if (needs_plan(&${name}, ${key})) {`, ...indented(stated), "}"]
      : [`forget_plan(&${name});`, ...stated];

    const crossed = needs.flatMap((need) => axesCrossed(need, layoutOf(need)));
    const settings = [
      transport === "send_messages"
        ? `.tag = ${(this.count++ % MOST_TAGS) + 1}`
        : `.group = &${cx.grid.group(crossed)}`,
      ...(transport === "send_to_all" ? [".is_shared = 1"] : []),
      ...(prepare ? [".is_reduction = 1"] : []),
    ];
    const declared = parameters.map((variable) => `${cType(variable.type)} ${cx.names.of(variable)}`);
    cx.definitions.push(
      "",
      `static Exchange ${name} = {${settings.join(", ")}};`,
      `static void ${starter}(${declared.join(", ") || "void"}) {`,
      ...indented([...planning, prepare?.(name) ?? `${transport}(&${name});`]),
      "}",
    );
    return { name, start: `${starter}(${values});` };
  }
}

/** The axes along which an element may have to travel. */
function axesCrossed({ element, readers }: Need, layout: Layout): GridAxis[] {
  return ownersOf(element, layout)
    .filter((owner) => !readers.every((home) => gapTo(owner, home) === 0))
    .map(({ axis }) => axis);
}
