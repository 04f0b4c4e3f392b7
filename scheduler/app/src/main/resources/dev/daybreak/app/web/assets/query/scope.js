// Finds the tables that a place in the SQL can see. The SQL is half written, so this reads loosely and never fails.
import { isReserved, unquoted } from "./dialect.js";
import { split, statementsOf } from "./statements.js";

const SET_OPERATORS = ["UNION", "INTERSECT", "EXCEPT", "MINUS"];
const AFTER_FROM = ["SELECT", "WHERE", "GROUP", "HAVING", "WINDOW", "QUALIFY", "ORDER", "LIMIT", "LATERAL", ...SET_OPERATORS];

const isName = item => item?.type === "name" || (item?.type === "keyword" && !isReserved(item.string));
const nameOf = item => unquoted(item.string).toLowerCase();

/**
 * @param tokens all of the editor's
 * @param cursor the one of them that is being typed
 * @returns what may be written there, the qualifier before it, the sources in sight from the nearest outwards, and
 *     the queries that WITH has named. A source has an alias, and either a table's name or a query.
 */
export function scopeAt(tokens, cursor) {
  const levels = levelsAround(statementsOf(tokens).find(statement => statement.includes(cursor)), cursor);
  const own = levels[0];
  let start = own.indexOf(cursor);
  const qualifier = [];
  for (; own[start - 1]?.word === "." && isName(own[start - 2]); start -= 2) qualifier.unshift(nameOf(own[start - 2]));
  return {
    expects: expectation(own, start),
    qualifier: qualifier.join("."),
    sources: levels.flatMap((level, depth) => sourcesOf(branchWith(level, levels[depth - 1] ?? cursor))),
    named: new Map(levels.toReversed().flatMap(namedQueries)),
  };
}

/** Nests the cursor's statement by its brackets, and gives the lists that hold the cursor, from the innermost. */
function levelsAround(statement, cursor) {
  const open = [[]];
  let around;
  for (const token of statement) {
    if (token.word === "(") {
      open.unshift([]);
      open[1].push(open[0]);
    } else if (token.word === ")") {
      if (open.length > 1) open.shift();
    } else {
      open[0].push(token);
      if (token === cursor) around = [...open];
    }
  }
  return around;
}

const branchWith = (level, item) => split(level, SET_OPERATORS).find(branch => branch.includes(item)) ?? [];

/** The indexes at which a table or a query in brackets stands, or belongs. */
function sourcePlaces(items) {
  let isInFrom = false;
  return items.flatMap(({ word }, at) => {
    isInFrom = word === "FROM" || (isInFrom && !AFTER_FROM.includes(word));
    return word === "FROM" || word === "JOIN" || (word === "," && isInFrom) ? [at + 1] : [];
  });
}

function expectation(items, at) {
  const before = items[at - 1];
  if (sourcePlaces(items).includes(at) || (at === 1 && ["DESC", "DESCRIBE", "READ"].includes(before.word))) return "table";
  if (before?.word === "AS") return "alias";
  return Array.isArray(before) || ["name", "number", "string"].includes(before?.type) ? "keyword" : "value";
}

function sourcesOf(items) {
  return sourcePlaces(items).flatMap(at => {
    const first = items[at];
    if (!Array.isArray(first) && !isName(first)) return [];
    const path = isName(first) ? [nameOf(first)] : [];
    let next = at + 1;
    for (; items[next]?.word === "." && isName(items[next + 1]); next += 2) path.push(nameOf(items[next + 1]));
    if (items[next]?.word === "AS") next++;
    const alias = isName(items[next]) ? nameOf(items[next]) : path.at(-1);
    return [isName(first) ? { alias, table: path.join(".") } : { alias, query: first }];
  });
}

function namedQueries(items) {
  const names = at => isName(items[at]) && items[at + 1]?.word === "AS" && Array.isArray(items[at + 2]);
  return items.flatMap((item, at) => (names(at) ? [[nameOf(item), items[at + 2]]] : []));
}

/** The columns of a source: a table's from `columnsOfTable`, and a query's as far as its select list names them. */
export function columnsOf(source, named, columnsOfTable) {
  const query = source.query ?? named.get(source.table);
  if (!query) return columnsOfTable(source.table);
  // A named query cannot see itself, so that one which is named after its table reads the table.
  const inSight = new Map([...named, ...namedQueries(query)].filter(([, other]) => other !== query));
  const branch = split(query, SET_OPERATORS)[0];
  const selectList = split(split(branch, ["SELECT"])[1] ?? [], ["FROM"])[0];
  const inherited = alias =>
    sourcesOf(branch)
      .filter(inner => !alias || inner.alias === alias)
      .flatMap(inner => columnsOf(inner, inSight, columnsOfTable));
  return split(selectList, [","]).flatMap(item => {
    if (item.at(-1)?.word === "*") return inherited(isName(item.at(-3)) && nameOf(item.at(-3)));
    return isName(item.at(-1)) ? [{ name: nameOf(item.at(-1)) }] : [];
  });
}
