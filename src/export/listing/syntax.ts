import type { Program } from "../../ir/program.ts";

/** How a listing spells statements. */
export interface Syntax {
  readonly comment: string;
  readonly end: string;
  readonly and: string;
  readonly or: string;
  readonly otherwise: string;
  readonly stop: string;
  loop(index: string, first: string, last: string, step: string): [open: string, close: string];
  readonly repeat: [open: string, close: string];
  when(condition: string): [open: string, close: string];
  block(label: string): [open: string, close: string];
  exit(label: string): string;
}

export const SYNTAX: Record<Program["language"], Syntax> = {
  fortran: {
    comment: "!",
    end: "",
    and: " .and. ",
    or: " .or. ",
    otherwise: "else",
    stop: "stop",
    loop: (index, first, last, step) => [`do ${index} = ${first}, ${last}${step === "1" ? "" : `, ${step}`}`, "end do"],
    repeat: ["do", "end do"],
    when: (condition) => [`if (${condition}) then`, "end if"],
    block: (label) => [`${label}: block`, `end block ${label}`],
    exit: (label) => `exit ${label}`,
  },
  c: {
    comment: "//",
    end: ";",
    and: " && ",
    or: " || ",
    otherwise: "} else {",
    stop: "exit()",
    loop: (index, first, last, step) => {
      const advance = step === "1" ? "++" : step === "-1" ? "--" : ` += ${step}`;
      return [
        `for (${index} = ${first}; ${index} ${step.startsWith("-") ? ">=" : "<="} ${last}; ${index}${advance}) {`,
        "}",
      ];
    },
    repeat: ["for (;;) {", "}"],
    when: (condition) => [`if (${condition}) {`, "}"],
    block: (label) => ["{", `} ${label}:`],
    exit: (label) => `goto ${label}`,
  },
};
