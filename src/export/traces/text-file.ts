/** Its lines are made as they are read, and can be read once. */
export interface TextFile {
  readonly name: string;
  readonly lines: Iterable<string>;
}

/** In characters. */
const PIECE = 1 << 18;

/** Lines as pieces of UTF-8, so that no file is ever one string. */
export function* piecesOf(lines: Iterable<string>): Generator<Uint8Array<ArrayBuffer>> {
  const encoder = new TextEncoder();
  let text = "";
  for (const line of lines) {
    text += `${line}\n`;
    if (text.length < PIECE) continue;
    yield encoder.encode(text);
    text = "";
  }
  if (text) yield encoder.encode(text);
}
