// Splits the SQL into statements, with the tokens that colour it.
import "./dialect.js";

const MODE = CodeMirror.getMode({}, "maxcompute");
/** These begin the statements that change what a later query means, so they must be sent with it. */
const PREPARING = ["SET", "USE", "@"];

/**
 * All tokens, with their offsets. A token's word is its text in upper case, with the full-width signs of a Chinese
 * keyboard as plain ones; strings and comments have none.
 */
export function tokensOf(text) {
  const tokens = [];
  const state = MODE.startState();
  let offset = 0;
  for (const line of text.split("\n")) {
    for (const stream = new CodeMirror.StringStream(line); !stream.eol(); stream.start = stream.pos) {
      const type = MODE.token(stream, state);
      const string = stream.current();
      const word = type === "string" || type === "comment" ? undefined : string.normalize("NFKC").toUpperCase();
      if (type || string.trim()) tokens.push({ type, string, word, start: offset + stream.start, end: offset + stream.pos });
    }
    offset += line.length + 1;
  }
  return tokens;
}

/** Parts a list of tokens at any of some words. */
export function split(tokens, words) {
  const parts = [[]];
  for (const token of tokens) {
    if (words.includes(token.word)) parts.push([]);
    else parts.at(-1).push(token);
  }
  return parts;
}

export const statementsOf = tokens => split(tokens.filter(({ type }) => type !== "comment"), [";"]).filter(statement => statement.length > 0);

/**
 * The server runs one query at a time, but people keep several in the editor. This gives the one at an offset, or else
 * the one before it, with the settings and variables that precede it. Other queries become blanks, so that every place
 * stays where it is. Null if there is no statement at all.
 */
export function queryAt(text, offset) {
  const tokens = tokensOf(text);
  const statements = statementsOf(tokens);
  if (statements.length === 0) return null;
  const queries = statements.filter(([{ word }]) => !PREPARING.includes(word));
  if (queries.every(query => query === statements.at(-1))) return { text, start: null };
  const own = queries.findLast(([{ start }]) => start <= offset) ?? queries[0];
  let kept = "";
  for (const statement of statements.slice(0, statements.indexOf(own) + 1)) {
    if (statement !== own && queries.includes(statement)) continue;
    const [from, last] = [statement[0].start, statement.at(-1)];
    const to = statement === own ? last.end : tokens.find(({ word, start }) => word === ";" && start >= last.end).end;
    kept += text.slice(kept.length, from).replace(/[^\n]/g, " ") + text.slice(from, to);
  }
  return { text: kept, start: own[0].start };
}
