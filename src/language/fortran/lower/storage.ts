import { refuse } from "../../../ir/diagnostic.ts";
import { constant, read } from "../../../ir/expression.ts";
import type { Bounds, Handle, Term } from "../../../ir/unit.ts";
import { BYTES } from "../../../ir/value.ts";
import { countOf, minus, numberOf, ONE, plus } from "../../terms.ts";
import type { Expression, Name } from "../syntax/tree.ts";
import { rootName } from "../syntax/walk.ts";
import { initialize } from "./data.ts";
import type { Description } from "./entities.ts";
import { access, offsetOf, positionsOf, sizeOf } from "./operand.ts";
import type { Scope } from "./scope.ts";
import { boundsOf, explicitBounds } from "./shapes.ts";
import type { ArraySymbol, ScalarSymbol, Type } from "./symbols.ts";
import { nameOfType } from "./types.ts";

/** A variable in a COMMON block, or in a group joined by EQUIVALENCE. Offsets and sizes are in bytes. */
interface Member extends Type {
  readonly scope: Scope;
  readonly name: Name;
  readonly bounds: readonly Required<Bounds>[];
  readonly elementSize: number;
  readonly size: number;
  offset: number;
}

/** Members that overlap, and the one variable that holds them all. */
interface Cluster {
  readonly members: Member[];
  readonly start: number;
  end: number;
  holder?: ScalarSymbol | ArraySymbol;
}

/** The clusters of each COMMON block by its name, and those of each other group by the description of a member. */
export type Storage = Map<string | Description, readonly Cluster[]>;

const setsOf = (scope: Scope): (readonly Expression[])[] => scope.all("equivalence").map(({ objects }) => objects);

export function isAssociated(scope: Scope, { name, common }: Description): boolean {
  return common !== undefined || setsOf(scope).some((set) => set.some((object) => rootName(object) === name.text));
}

/** Makes a variable whose storage others may share. */
export function associate(scope: Scope, description: Description, type: Type): ScalarSymbol | ArraySymbol {
  const { build, world } = scope;
  const { name, attributes } = description;
  const group = withEquivalents(scope, [memberOf(scope, name)]).map(
    (member) => scope.descriptions.get(member.name.text) ?? description,
  );
  const block = group.find(({ common }) => common !== undefined)?.common;
  const key = block ?? [...scope.descriptions.values()].find((other) => group.includes(other)) ?? description;
  const members = (): Member[] =>
    typeof key === "string"
      ? world.scopes.flatMap((other) => layoutOf(other, key))
      : withEquivalents(scope, [memberOf(scope, key.name)]);
  const clusters = world.storage.get(key) ?? clustersOf(members());
  world.storage.set(key, clusters);
  const isThis = (member: Member): boolean => member.scope === scope && member.name.text === name.text;
  const cluster = clusters.find((candidate) => candidate.members.some(isThis));
  const member = cluster?.members.find(isThis);
  if (!cluster || !member)
    refuse("unsupported", `${name.text} is in a COMMON block with a member that is not supported`, name.span);
  return build.within(build.setup, name.span, () => {
    const holder = (cluster.holder ??= holderOf(scope, cluster));
    const symbol = { ...partOf(holder, cluster, member), ...type, attributes };
    if (description.initial) initialize(scope, symbol, description);
    return symbol;
  });
}

function memberOf(scope: Scope, name: Name): Member {
  const { result } = scope.build.probe(() => ({
    ...scope.typeOf(name),
    bounds: explicitBounds(boundsOf(scope, scope.descriptions.get(name.text)?.dimensions ?? []), name),
  }));
  const known = (term: Term): number =>
    numberOf(term) ?? refuse("type", `${name.text} shares storage, so its size must be a constant`, name.span);
  const elementSize = result.length ? known(result.length) : BYTES[result.type];
  const size = elementSize * known(sizeOf(shapeOf(result)));
  return { ...result, scope, name, elementSize, size, offset: 0 };
}

const shapeOf = ({ bounds }: Pick<Member, "bounds">): Term[] => bounds.map(({ lower, upper }) => countOf(lower, upper));

/** One scope's view of a COMMON block. As in gfortran, a number is padded to a multiple of its size. */
function layoutOf(scope: Scope, block: string): Member[] {
  let offset = 0;
  const listed = scope.all("entity").filter(({ entity }) => entity.common === block);
  const members = listed.map(({ entity }) => {
    const member = memberOf(scope, entity.name);
    member.offset = Math.ceil(offset / BYTES[member.type]) * BYTES[member.type];
    offset = member.offset + member.size;
    return member;
  });
  return withEquivalents(scope, members);
}

function withEquivalents(scope: Scope, members: Member[]): Member[] {
  for (const member of members) {
    for (const set of setsOf(scope)) {
      const anchor = set.find((object) => rootName(object) === member.name.text);
      for (const object of anchor ? set : []) {
        const text = rootName(object) ?? refuse("syntax", "EQUIVALENCE takes variables and elements", object.span);
        if (!anchor || members.some(({ name }) => name.text === text)) continue;
        const other = memberOf(scope, { kind: "name", text, span: object.span });
        other.offset = member.offset + distanceInto(member, anchor) - distanceInto(other, object);
        members.push(other);
      }
    }
  }
  return members;
}

function distanceInto(member: Member, object: Expression): number {
  if (object.kind !== "applied") return 0;
  if (object.arguments.length !== member.bounds.length) {
    refuse(
      "unsupported",
      "EQUIVALENCE is supported for whole variables and elements with all their subscripts",
      object.span,
    );
  }
  const positions = object.arguments.map(({ value }, d) =>
    minus(constant(member.scope.constant(value)), member.bounds[d].lower),
  );
  return member.elementSize * (numberOf(offsetOf(positions, shapeOf(member))) ?? 0);
}

function clustersOf(members: readonly Member[]): Cluster[] {
  const clusters: Cluster[] = [];
  for (const member of members.toSorted((a, b) => a.offset - b.offset)) {
    const last = clusters.at(-1);
    if (!last || member.offset >= last.end)
      clusters.push({ members: [member], start: member.offset, end: member.offset + member.size });
    else {
      last.members.push(member);
      last.end = Math.max(last.end, member.offset + member.size);
    }
  }
  return clusters;
}

/** A member that covers the whole cluster gives it its name and shape. */
function holderOf(scope: Scope, { members, start, end }: Cluster): ScalarSymbol | ArraySymbol {
  const whole = members.find(({ size }) => size === end - start);
  const { type, length, name, elementSize } = whole ?? members[0];
  const odd = members.find(
    (other) => other.type !== type || other.elementSize !== elementSize || (other.offset - start) % elementSize !== 0,
  );
  if (odd) {
    const message = `${odd.name.text} (${nameOfType(odd.type)}) shares storage with ${name.text} (${nameOfType(type)}) through COMMON or EQUIVALENCE`;
    refuse(
      "unsupported",
      `${message}, which is supported only for elements of one type; give them separate storage`,
      odd.name.span,
    );
  }
  let holder: ScalarSymbol | ArraySymbol = {
    kind: "scalar",
    type,
    length,
    place: read({ kind: "scalar", name: name.text, type }),
  };
  if (members.some(({ bounds }) => bounds.length > 0)) {
    const bounds = whole?.bounds.length ? whole.bounds : [{ lower: ONE, upper: constant((end - start) / elementSize) }];
    holder = { kind: "array", type, length, handle: { kind: "handle", name: name.text }, rank: bounds.length, bounds };
    scope.build.emit({ kind: "allocate", target: holder.handle, type, dimensions: bounds });
  }
  initialize(scope, holder, { name });
  return holder;
}

function partOf(holder: ScalarSymbol | ArraySymbol, { start }: Cluster, member: Member): ScalarSymbol | ArraySymbol {
  if (holder.kind === "scalar") return holder;
  const { scope, name, type, bounds } = member;
  const { build } = scope;
  const whole = explicitBounds(
    holder.bounds.map(({ lower = ONE, upper }) => ({ lower, upper })),
    name,
  );
  const spell = (list: readonly Required<Bounds>[]): string =>
    list.flatMap(({ lower, upper }) => [lower, upper].map(numberOf)).join();
  if (member.offset === start && spell(bounds) === spell(whole)) return holder;
  const positions = positionsOf(constant((member.offset - start) / member.elementSize), shapeOf({ bounds: whole }));
  const place = access(
    holder.handle,
    type,
    positions.map((position, d) => plus(whole[d].lower, position)),
    name.span,
  );
  if (bounds.length === 0) return { kind: "scalar", type, place };
  const handle: Handle = { kind: "handle", name: name.text };
  build.aliased.add(handle).add(holder.handle);
  build.emit({
    kind: "point",
    target: handle,
    value: { kind: "reshape", of: { kind: "address", of: place }, type, dimensions: bounds, span: name.span },
  });
  return { kind: "array", type, handle, rank: bounds.length, bounds };
}
