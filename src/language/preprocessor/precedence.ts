import type { Level } from "../syntax/expression.ts";

/** C's operators, from the loosest to the tightest. */
export const C_LEVELS: readonly Level[] = [
  { form: "left", operators: [","] },
  { form: "right", operators: ["=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "^=", "|="] },
  { form: "right", operators: ["?"] },
  { form: "left", operators: ["||"] },
  { form: "left", operators: ["&&"] },
  { form: "left", operators: ["|"] },
  { form: "left", operators: ["^"] },
  { form: "left", operators: ["&"] },
  { form: "left", operators: ["==", "!="] },
  { form: "left", operators: ["<", ">", "<=", ">="] },
  { form: "left", operators: ["<<", ">>"] },
  { form: "left", operators: ["+", "-"] },
  { form: "left", operators: ["*", "/", "%"] },
  { form: "prefix", operators: ["+", "-", "!", "~", "*", "&", "++", "--"] },
];
