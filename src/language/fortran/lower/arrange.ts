import { refuse } from "../../../ir/diagnostic.ts";
import type { Argument, Expression, Name } from "../syntax/tree.ts";

/** Puts arguments, some of them named, in the order of the parameters. */
export function arrange(list: readonly Argument[], names: readonly string[], callee: Name): (Expression | undefined)[] {
  const arranged: (Expression | undefined)[] = names.map(() => undefined);
  list.forEach(({ keyword, value }, i) => {
    const position = keyword ? names.indexOf(keyword) : i;
    if (position < 0) refuse("type", `${callee.text} has no argument named ${keyword}`, value.span);
    if (position >= names.length)
      refuse("type", `${callee.text} takes ${names.length} arguments, not ${list.length}`, value.span);
    if (arranged[position]) refuse("type", `the argument ${names[position]} is given twice`, value.span);
    arranged[position] = value;
  });
  return arranged;
}
