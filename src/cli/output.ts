/** One line of JSON. Big integers become decimal strings. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_, field) => (typeof field === 'bigint' ? String(field) : field));
}

/** Aligned columns: the first `textColumns` to the left, the rest, which hold figures, to the right. */
export function formatTable(rows: readonly (readonly (string | number)[])[], textColumns = 1): string {
  const cells = rows.map((row) => row.map(String));
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  const pad = (cell: string, column: number) =>
    column < textColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return cells.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

/** Text from a file or a server, with the characters that could steer a terminal shown as escapes. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
