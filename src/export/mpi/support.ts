const FILES = import.meta.glob<string>("./support/*.c", { query: "?raw", import: "default", eager: true });

/** Each file uses only those before it. */
const ORDER = "basics sections plans messages files fortran-text fortran-format fortran-write fortran-read c-library";

const DEFINITION = /^(?:#define (\w+)|typedef[^]*?(\w+);$|static (?:LIST\(.*?\))?[^(=[;]*?(\w+)(?:\(| =|\[|;))/;

/** The words of some C code, outside its strings and comments. */
export function identifiersIn(code: string): string[] {
  const tokens = code.match(/\/\*[^]*?\*\/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?:\.|->)?\w+/g) ?? [];
  return tokens.filter((token) => /^[a-z_]/i.test(token));
}

/** The top-level definitions of the C files, which stand between blank lines. */
const PIECES = ORDER.split(" ")
  .flatMap((file) => FILES[`./support/${file}.c`].trim().split(/\r?\n\r?\n(?=\S)/))
  .map((code) => {
    const name = DEFINITION.exec(code.replace(/^\/\*[^]*?\*\/\s*/, ""))
      ?.slice(1)
      .find(Boolean);
    return { name, code };
  });

export const SUPPORT_NAMES: ReadonlySet<string> = new Set(PIECES.flatMap(({ name }) => name ?? []));

/** The definitions that some code uses, directly or through each other. */
export function supportFor(code: string): string {
  const used = new Set(identifiersIn(code));
  const kept = PIECES.toReversed().filter(({ name, code: definition }) => {
    if (name && !used.has(name)) return false;
    for (const identifier of identifiersIn(definition)) used.add(identifier);
    return true;
  });
  return kept
    .toReversed()
    .map((piece) => piece.code)
    .join("\n\n");
}
