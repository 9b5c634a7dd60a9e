import { extentOf } from "../../ir/array.ts";
import type { ArrayVariable, Dimension, Mapping, Program, TemplateAxis } from "../../ir/program.ts";
import type { Remark } from "../../ir/remark.ts";
import type { Placements } from "./placement.ts";
import type { Storage } from "./storage.ts";

const MOST_NAMES = 3;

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
  const name = names.slice(0, MOST_NAMES).join("_") + (group.type === "pointer" ? "_rows" : "");
  const remarks: Remark[] = [];
  const distribution =
    group.type === "pointer"
      ? undefined
      : [group, ...named].find((each) => each.group.distribution)?.group.distribution;
  const declaredMapping = members.find(
    (member) => member.mapping && member.dimensions?.length === block.length,
  )?.mapping;
  let mapping = declaredMapping && withPlanes(declaredMapping, added.length, language);
  if (!mapping && distribution) {
    const { formats, ...rest } = distribution;
    const planes = dimensions.length - formats.length;
    if (planes >= 0 && planes <= added.length) {
      const template = formats.map((format, d): TemplateAxis => ({
        ...dimensions[planes + d],
        format,
        alignment: { kind: "subscript", dimension: planes + d, scale: 1, offset: 0 },
      }));
      mapping = { ...rest, template };
    } else {
      const message = `This directive is passed over: the subscripts of ${name} show ${dimensions.length} dimensions, not ${formats.length}.`;
      remarks.push({ pass: "normalize", applied: false, span: rest.span, message });
    }
  }
  const { span } = members[0];
  const array: ArrayVariable = {
    kind: "array",
    name,
    type: group.valueType,
    dimensions,
    span,
    ...(mapping && { mapping }),
    ...(named.every(({ namedAt }) => namedAt === Infinity) && { temporary: true }),
    ...(like && JSON.stringify(like.dimensions) === JSON.stringify(dimensions) && { like }),
  };

  const shape = dimensions.map(extentOf).join(" × ");
  const isReshaped = dimensions.length > (declared?.length ?? 1);
  if (!isReshaped || group.type === "pointer" || array.temporary) return { array, remarks };
  const message =
    names.length > 1 && members.length > 1
      ? `One pointer can lead to ${names.join(" or ")}, so they become the planes of one array, ${name}, of shape ${shape}.`
      : `From the way that it is used, ${name} has the shape ${shape}.`;
  return { array, remarks: [...remarks, { pass: "normalize", applied: true, span, message }] };
}

/** Rows go by the names of the tables that they are reached through. */
function namesakes(group: Storage, placements: Placements, seen: Set<Storage>): readonly Storage[] {
  seen.add(group);
  const tables = [...group.holders].flatMap((holder) =>
    seen.has(holder.group) ? [] : namesakes(holder.group, placements, seen),
  );
  return tables.length > 0 ? tables : (placements.get(group)?.members ?? [group]);
}

/** The mapping of an array that has gained dimensions, which in C come first. No axis names them, so they are collapsed. */
export function withPlanes(mapping: Mapping, planes: number, language: Program["language"]): Mapping {
  const by = language === "c" ? planes : 0;
  const template = mapping.template.map((axis) => {
    const { alignment } = axis;
    return alignment.kind === "subscript"
      ? { ...axis, alignment: { ...alignment, dimension: alignment.dimension + by } }
      : axis;
  });
  return { ...mapping, template };
}
