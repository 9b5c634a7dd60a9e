import type { Environment, Stream } from "../environment.ts";
import { Fault, Records, STATUS } from "./reading.ts";

/** A unit's connection to a stream. */
export class Connection {
  readonly stream: Stream;
  readonly records: Records;
  /** Undefined for a standard stream. */
  readonly file?: string;
  /** Whether the last WRITE left its record unfinished. */
  midRecord = false;

  constructor(stream: Stream, file?: string) {
    [this.stream, this.file] = [stream, file];
    const ended = file
      ? `the program reads past the end of the file ${file}; add that file or lengthen it`
      : "the program reads more than its standard input holds; give it more input";
    this.records = new Records(() => stream.readLine(), ended);
  }

  /** Ends an unfinished record in a file, and moves to a place between records. */
  seek(position: (stream: Stream) => number): void {
    if (this.midRecord && this.file) this.stream.write("\n");
    this.midRecord = false;
    this.records.drop();
    this.stream.position = position(this.stream);
  }
}

/** Which unit is connected to what. */
export class Units {
  private readonly connections: Map<number, Connection>;
  private readonly environment: Environment;
  private lastNew = -9;

  constructor(environment: Environment) {
    const { errorOutput, input, output } = environment;
    this.environment = environment;
    this.connections = new Map([
      [0, new Connection(errorOutput)],
      [5, new Connection(input)],
      [6, new Connection(output)],
    ]);
  }

  newUnit(): number {
    return --this.lastNew;
  }

  /** A unit that was never opened is connected to the file fort.N. */
  get(unit: number): Connection {
    return this.connections.get(unit) ?? this.open(unit, "", "", false);
  }

  isOpen(subject: number | string): boolean {
    return typeof subject === "number"
      ? this.connections.has(subject)
      : [...this.connections.values()].some(({ file }) => file === subject.trim());
  }

  open(unit: number, name: string, status: string, append: boolean): Connection {
    const present = this.connections.get(unit);
    if (present && (name === "" || name === present.file) && status !== "scratch") return present;
    const file = name || `fort.${unit}`;
    const exists = this.environment.exists(file);
    if (status === "old" && !exists)
      throw new Fault(STATUS.noFile, `the program opens ${file}, which is not among the files; add it`, file);
    if (status === "new" && exists) throw new Fault(STATUS.exists, `the program opens ${file} as new, but it exists`);
    this.close(unit, false);
    const connection = new Connection(this.environment.open(file), file);
    if (status === "replace" || status === "scratch") connection.stream.write("");
    if (append) connection.seek(({ text }) => text.length);
    this.connections.set(unit, connection);
    return connection;
  }

  close(unit: number, remove: boolean): void {
    const connection = this.connections.get(unit);
    connection?.seek(({ position }) => position);
    if (remove && connection?.file) this.environment.remove(connection.file);
    this.connections.delete(unit);
  }
}
