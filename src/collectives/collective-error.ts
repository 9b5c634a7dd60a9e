/** What was asked for can't be done, or is past a limit. The message says how to put it right. */
export class CollectiveError extends Error {
  readonly code: "option" | "limit";

  constructor(code: "option" | "limit", message: string) {
    super(message);
    this.code = code;
  }
}
