import * as v from "valibot";
import { Refusal, refuse, type DiagnosticCode } from "../ir/diagnostic.ts";

function explain(issue: v.BaseIssue<unknown>): string {
  // Of a union's alternatives, the one that got furthest is what the writer meant.
  const inner = issue.issues?.find((alternative) => alternative.path);
  if (inner?.path) return explain({ ...inner, path: issue.path ? [...issue.path, ...inner.path] : inner.path });
  const field = v.getDotPath(issue)?.replace(/^shared\./, "");
  if (!field) return issue.message;
  if (issue.path?.at(-1)?.origin !== "key") return `${field}: ${issue.message}`;
  return issue.expected === "never"
    ? `${field} is not a known field: it is misspelled, or from a newer Haloscope`
    : `${field} is missing`;
}

/** The checked value with its defaults filled in, or a Refusal that names the fields at fault. */
export function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  code: DiagnosticCode,
  source?: string,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value);
  if (result.success) return result.output;
  const prefix = source ? `${source}: ` : "";
  throw new Refusal(
    result.issues.slice(0, 5).map((issue) => ({ severity: "error", code, message: prefix + explain(issue) })),
  );
}

export function parseJson(text: string, source: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The engine's message quotes the text around the fault, or counts the characters before it.
    const cause = (error as SyntaxError).message
      .replace(
        /(?: in JSON)? at position (\d+).*/,
        (_, at) => ` on line ${text.slice(0, Number(at)).split("\n").length}`,
      )
      .replace(/ is not valid JSON$/, "")
      .replace(/\s+/g, " ");
    return refuse("syntax", `${source} is not valid JSON: ${cause}`);
  }
}
