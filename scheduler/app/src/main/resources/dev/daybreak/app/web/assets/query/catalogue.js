// The published tables. Their names are fetched at once, and a table's columns when they are first needed.
import { get } from "./api.js";
import { quoted } from "./dialect.js";

let tables = [];
let columnsByTable = new Map();
let loaded = () => {};

export const quotedTable = name => name.split(".").map(quoted).join(".");

/** By words in their names, columns or comments. */
export async function findTables(words) {
  const found = await get(`/tables?${new URLSearchParams({ q: words })}`);
  return found.tables.filter(({ published }) => published);
}

export const fetchColumns = async table => (await get(`/tables/${encodeURIComponent(table)}`)).columns;

// Completion never waits for the server. It offers what is known, and is told when there is more.

export const whenLoaded = listener => (loaded = listener);

export const tablesIfKnown = () => tables;

export function columnsIfKnown(table) {
  const known = columnsByTable;
  if (!known.has(table) && tables.some(({ name }) => name === table)) {
    known.set(table, []);
    fetchColumns(table).then(
      columns => {
        known.set(table, columns);
        loaded();
      },
      () => known.delete(table),
    );
  }
  return known.get(table) ?? [];
}

export async function reloadCatalogue() {
  tables = await findTables("");
  columnsByTable = new Map();
  loaded();
  return tables;
}
