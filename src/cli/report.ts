export function printJson(value: object): void {
  console.log(JSON.stringify(value, null, 2));
}

/** The first column holds names and the rest figures. */
export function printTable(rows: readonly (readonly string[])[]): void {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  for (const row of rows) {
    console.log(row.map((cell, column) => (column ? cell.padStart(width(column)) : cell.padEnd(width(0)))).join("  "));
  }
}
