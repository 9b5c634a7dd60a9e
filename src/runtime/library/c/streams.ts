import { refuse } from "../../../ir/diagnostic.ts";
import type { Implementation } from "../../../ir/system.ts";
import type { Value } from "../../../ir/value.ts";
import type { Environment } from "../environment.ts";
import { OpenFile } from "./file.ts";
import { format } from "./format.ts";
import { arrayOf, stringOf, type Memory } from "./memory.ts";
import { scan, type Scan } from "./scan.ts";
import { characterOf } from "./strings.ts";

const [STDIN, STDOUT, STDERR] = [1, 2, 3];
const EOF = -1;

/** <stdio.h>. A `FILE *` is a number from 1 up. */
export function streamRoutines(environment: Environment, memory: Memory): Record<string, Implementation> {
  const files: (OpenFile | undefined)[] = [
    undefined,
    new OpenFile(environment.input, "standard input"),
    new OpenFile(environment.output, "standard output"),
    new OpenFile(environment.errorOutput, "standard error"),
  ];
  /** The files whose content has not been kept. */
  const binary = new Set<string>();
  let missing: string | undefined;
  let scanned: Value[] = [];
  const textOf = (bytes: string): string => new TextDecoder().decode(arrayOf(bytes));

  function fileAt(number: Value): OpenFile {
    if (number === 0 && missing) refuse("missing-file", `${missing} is missing; add it to the program's files`);
    return files[Number(number)] ?? refuse("runtime", "this file is not open");
  }

  function keep({ values, count }: Scan): number {
    scanned = values;
    return count;
  }

  /** A program that ignores the count would go on with variables that were never set. */
  function fscanf(number: Value, template: Value, required: Value = 0): number {
    const file = fileAt(number);
    const result = scan(file.bytes, file.position, memory.read(template));
    file.advance(result.position, result.hitEnd);
    return required && result.count <= 0 ? file.refuseInput() : keep(result);
  }

  const remove = (path: Value): number => (environment.remove(textOf(memory.read(path))) ? 0 : -1);

  function getc(number: Value): number {
    const file = fileAt(number);
    const code = file.bytes.charCodeAt(file.position);
    file.advance(file.position + +(code >= 0), !(code >= 0));
    return code >= 0 ? code : EOF;
  }

  function putc(code: Value, number: Value): number {
    fileAt(number).write(characterOf(code));
    return Number(code) & 255;
  }

  function snprintf(to: Value, size: Value, template: Value, ...values: Value[]): number {
    const bytes = format(memory, template, values);
    if (size !== 0) memory.write(to, `${bytes.slice(0, Number(size) - 1)}\0`);
    return bytes.length;
  }

  return {
    printf: (template, ...values) => fileAt(STDOUT).write(format(memory, template, values)),
    fprintf: (number, template, ...values) => fileAt(number).write(format(memory, template, values)),
    sprintf: (to, template, ...values) => snprintf(to, Infinity, template, ...values),
    snprintf,
    puts: (string) => fileAt(STDOUT).write(`${memory.read(string)}\n`),
    fputs: (string, number) => fileAt(number).write(memory.read(string)),
    putchar: (code) => putc(code, STDOUT),
    putc,
    fputc: putc,
    perror: (string) =>
      fileAt(STDERR).write(`${memory.read(string)}: ${missing ? "No such file or directory" : "Success"}\n`),
    fwrite(number, count, address) {
      const file = fileAt(number);
      if (address !== undefined) file.write(stringOf(memory.at(address, Number(count))));
      else if (Number(number) <= STDERR)
        refuse("unsupported", `binary data cannot be written to ${file.name}; use printf`);
      else binary.add(file.name);
    },
    fail: (message) => refuse("runtime", String(message)),

    scanf: (template, required) => fscanf(STDIN, template, required),
    fscanf,
    sscanf: (string, template) => keep(scan(memory.read(string), 0, memory.read(template))),
    scanned(index) {
      const value = scanned[Number(index)];
      return typeof value === "string" ? textOf(value) : value;
    },
    getchar: () => getc(STDIN),
    getc,
    fgetc: getc,
    ungetc(code, number) {
      const file = fileAt(number);
      if (code === EOF) return EOF;
      if (file.bytes[file.position - 1] !== characterOf(code))
        refuse("unsupported", "ungetc can only put back what was just read");
      file.seek(file.position - 1);
      return code;
    },
    fgets(to, size, number) {
      const file = fileAt(number);
      const [line] = /^[^\n]*\n?/.exec(file.bytes.slice(file.position, file.position + Number(size) - 1))!;
      file.advance(file.position + line.length, !line.endsWith("\n") && line.length < Number(size) - 1);
      return line ? memory.write(to, `${line}\0`) : 0;
    },
    feof: (number) => +fileAt(number).ended,

    fopen(path, given) {
      const [name, mode] = [textOf(memory.read(path)), memory.read(given)];
      if (mode.startsWith("r") && !environment.exists(name)) {
        missing = name;
        return 0;
      }
      if (binary.has(name) && /[r+]/.test(mode))
        refuse("unsupported", `${name} was written by fwrite and cannot be read back; use fprintf`);
      const stream = environment.open(name);
      if (mode.startsWith("w")) stream.write("");
      if (mode.startsWith("a")) stream.position = stream.text.length;
      return files.push(new OpenFile(stream, name)) - 1;
    },
    fclose(number) {
      if (Number(number) > STDERR) files[Number(number)] = undefined;
      return 0;
    },
    remove,
    unlink: remove,
    rewind: (number) => fileAt(number).seek(0),
    ftell: (number) => fileAt(number).position,
    fseek(number, offset, whence) {
      const file = fileAt(number);
      const position = [0, file.position, file.bytes.length][Number(whence)] + Number(offset);
      if (position >= 0) file.seek(position);
      return position >= 0 ? 0 : -1;
    },
  };
}
