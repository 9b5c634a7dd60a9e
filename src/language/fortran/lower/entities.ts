import { refuse } from "../../../ir/diagnostic.ts";
import type { Entity, Expression, Name, TypeSyntax } from "../syntax/tree.ts";
import type { Operand } from "./operand.ts";

/** All that the statements of a scope declare of one name. */
export interface Description {
  readonly name: Name;
  readonly attributes: Set<string>;
  type?: TypeSyntax;
  dimensions?: readonly Expression[];
  initial?: Expression;
  common?: string;
  members?: Entity["members"];
  defaultValue?: () => Operand;
  interface?: Entity["interface"];
}

export function describe(descriptions: Map<string, Description>, entity: Entity): void {
  const { name } = entity;
  const known = descriptions.get(name.text) ?? { name, attributes: new Set<string>() };
  descriptions.set(name.text, known);
  const what = {
    type: "a type",
    dimensions: "dimensions",
    initial: "a value",
    common: "a COMMON block",
    interface: "an interface",
    members: "components",
  };
  for (const key of ["type", "dimensions", "initial", "common", "interface", "members"] as const) {
    if (entity[key] === undefined) continue;
    if (known[key] !== undefined) refuse("type", `${name.text} already has ${what[key]}`, name.span);
    Object.assign(known, { [key]: entity[key] });
  }
  for (const attribute of entity.attributes) known.attributes.add(attribute);
}

/** Whether the name is only listed as PUBLIC or PRIVATE, and so comes from elsewhere. */
export function onlyAccess({ attributes, type, dimensions, common, members }: Description): boolean {
  const said = [...attributes].some((attribute) => attribute !== "public" && attribute !== "private");
  return !said && !members && !type && !dimensions && common === undefined && attributes.size > 0;
}
