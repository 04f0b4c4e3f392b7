// MaxCompute's words and tokens, for colouring and for completion.
import { byId } from "./dom.js";

export const vocabulary = JSON.parse(byId("query").dataset.vocabulary);

const RESERVED = new Set(vocabulary.reserved);
const FUNCTIONS = new Set(vocabulary.functions.map(({ name }) => name));
/** The grammar has many more keywords, such as COMMENT and SOURCE, but in a query those are usually columns. */
const COLOURED = new Set([...RESERVED, ..."ASC DESC FOLLOWING INTERVAL NULLS OFFSET PARTITION PRECEDING RANGE ROWS UNBOUNDED VIEW".split(" ")]);

export const isReserved = word => RESERVED.has(word.toUpperCase());

/** A name as it must be written: in backquotes if it has signs, or would be read as something else. */
export function quoted(name) {
  const isPlain = /^(?!current_(date|timestamp)$)[\p{L}_][\p{L}\d_]*$/u.test(name) && !isReserved(name);
  return isPlain ? name : `\`${name.replaceAll("`", "``")}\``;
}

export const unquoted = text => (text.startsWith("`") ? text.replace(/^`|`$/g, "").replaceAll("``", "`") : text);

const WORD = String.raw`[\p{L}\p{M}\p{Nd}_]`;
const VARIABLE = { regex: /\$\{[^{}]*\}/, token: "variable" };
const wordKind = word => (COLOURED.has(word.toUpperCase()) ? "keyword" : "name");

const string = quote => [
  VARIABLE,
  { regex: quote, token: "string", next: "start" },
  { regex: String.raw`(?:[^\\$${quote}]|\\.)+|.`, token: "string" },
];
const until = (end, token) => [
  { regex: `.*?${end}`, token, next: "start" },
  { regex: /.+/, token },
];

// A string or a comment may span lines, so each has a state.
CodeMirror.defineSimpleMode("maxcompute", {
  start: [
    { regex: /\s+/, token: null },
    { regex: /--[^\n]*/, token: "comment" },
    { regex: /\/\*/, token: "comment", next: "comment" },
    { regex: /r'\(/i, token: "string", next: "rawSingle" },
    { regex: /r"\(/i, token: "string", next: "rawDouble" },
    { regex: /'/, token: "string", next: "single" },
    { regex: /"/, token: "string", next: "double" },
    { regex: /`(?:[^`]|``)*`?/, token: "name" },
    VARIABLE,
    { regex: new RegExp(String.raw`\d+(?:\.\d*)?(?:e[+-]?\d+)?(?:bd|[yslfd])?(?!${WORD})`, "iu"), token: "number" },
    // After a dot, even a reserved word is a name.
    { regex: new RegExp(String.raw`(\.)(${WORD}+)`, "u"), token: [null, "name"] },
    { regex: new RegExp(`${WORD}+(?=[(（])`, "u"), token: ([word]) => (FUNCTIONS.has(word.toLowerCase()) ? "builtin" : wordKind(word)) },
    { regex: new RegExp(`${WORD}+`, "u"), token: ([word]) => wordKind(word) },
  ],
  comment: until(String.raw`\*/`, "comment"),
  rawSingle: until(String.raw`\)'`, "string"),
  rawDouble: until(String.raw`\)"`, "string"),
  single: string("'"),
  double: string('"'),
  meta: { lineComment: "--" },
});
