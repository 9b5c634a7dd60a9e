import { extentOf } from "../../ir/array.ts";
import type { ArrayVariable, Dimension, Mapping, Program } from "../../ir/program.ts";
import type { Remark } from "../../ir/remark.ts";
import type { Placements } from "./placement.ts";
import type { Storage } from "./storage.ts";

/** The array that a group of storage becomes, given the dimensions of one block, and what to tell of it. */
export function arrayOf(
  group: Storage,
  placements: Placements,
  block: readonly Dimension[],
  like: ArrayVariable | undefined,
  language: Program["language"],
): { array: ArrayVariable; remarks: Remark[] } {
  const { members, outer, dimensions: declared } = placements.get(group)!;
  const added = outer.map((extent) => ({ lower: 0, upper: extent - 1 }));
  const dimensions = language === "c" ? [...added.reverse(), ...block] : [...block, ...added];
  const named = namesakes(group, placements, new Set());
  const names = [...new Set(named.map(({ name }) => name))];
  const name = names.join("_") + (group.type === "pointer" ? "_rows" : "");
  const mapping = members.find((member) => member.mapping && member.dimensions?.length === block.length)?.mapping;
  const { span } = members[0];
  const array: ArrayVariable = {
    kind: "array",
    name,
    type: group.valueType,
    dimensions,
    span,
    ...(mapping && { mapping: shifted(mapping, language === "c" ? added.length : 0) }),
    ...(named.every(({ namedAt }) => namedAt === Infinity) && { temporary: true }),
    ...(like && JSON.stringify(like.dimensions) === JSON.stringify(dimensions) && { like }),
  };

  const remarks: Remark[] = [];
  const remark = (applied: boolean, message: string): void =>
    void remarks.push({ pass: "normalize", applied, span, message });
  const shape = dimensions.map(extentOf).join(" × ");
  if (group.type === "pointer") {
    remark(
      false,
      `The pointers in ${names.join(" and ")} follow no fixed rule, so each use looks its pointer up in ${name}.`,
    );
  } else if (names.length > 1) {
    remark(
      true,
      `One pointer can lead to ${names.join(" or ")}, so they become the planes of one ${shape} array, ${name}.`,
    );
  } else if (dimensions.length > (declared?.length ?? 1) && !array.temporary) {
    remark(true, `From the way that it is used, ${name} is a ${shape} array.`);
  }
  return { array, remarks };
}

/** Rows go by the name of the table that they are reached through. */
function namesakes(group: Storage, placements: Placements, seen: ReadonlySet<Storage>): readonly Storage[] {
  const table = [...group.holders].find((holder) => holder.group !== group && !seen.has(holder.group));
  if (table) return namesakes(table.group, placements, new Set([...seen, group]));
  return placements.get(group)?.members ?? [group];
}

function shifted(mapping: Mapping, by: number): Mapping {
  const template = mapping.template.map((axis) => {
    const { alignment } = axis;
    return alignment.kind === "subscript"
      ? { ...axis, alignment: { ...alignment, dimension: alignment.dimension + by } }
      : axis;
  });
  return { ...mapping, template };
}
