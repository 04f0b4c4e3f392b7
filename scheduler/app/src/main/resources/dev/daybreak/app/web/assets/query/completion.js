// Offers tables, columns, functions and keywords for the word that is being typed.
import { columnsIfKnown, quotedTable, tablesIfKnown, whenLoaded } from "./catalogue.js";
import { isReserved, quoted, unquoted, vocabulary } from "./dialect.js";
import { element } from "./dom.js";
import { editor, isComposing } from "./editor.js";
import { columnsOf, scopeAt } from "./scope.js";
import { tokensOf } from "./statements.js";

const MOST_OFFERS = 50;
/** A shorter word is more likely an alias than the start of a keyword or function, and Enter must not replace it. */
const SHORTEST_BUILT_IN = 3;

const functions = vocabulary.functions.map(({ name, signatures }) => ({
  name,
  text: name,
  detail: signatures[0].replace(/(.*?) ?-> ([^-]*)$/, "($1) → $2"),
}));
const keywords = vocabulary.keywords
  .map(name => ({ name: name.toLowerCase(), text: name }))
  .sort((a, b) => isReserved(b.name) - isReserved(a.name));

/** Set while the list is wanted, so that it can be drawn again when a table's columns arrive. */
let wanted = null;

/** The word at the cursor, which may be empty, and what it can see. Null inside a literal or a comment. */
function read() {
  const cursor = editor.indexFromPos(editor.getCursor());
  const tokens = tokensOf(editor.getValue());
  const at = tokens.findLastIndex(({ start }) => start < cursor);
  const touched = tokens[at]?.end >= cursor && tokens[at].type ? tokens[at] : { type: "name", string: "", start: cursor };
  if (!["name", "keyword", "builtin"].includes(touched.type)) return null;
  const [before, after] = [touched.string.slice(0, cursor - touched.start), touched.string.slice(cursor - touched.start)];
  // Half a name can be a keyword, as OR is of order_id, so the word is read as a name whatever it is.
  const word = { type: "name", string: before };
  if (touched === tokens[at]) tokens[at] = word;
  else tokens.splice(at + 1, 0, word);
  // What follows the cursor may be the next word, which must not be lost. Only a closing backquote is surely this one's.
  const end = after === "`" ? cursor + 1 : cursor;
  return {
    typed: unquoted(before).toLowerCase(),
    from: editor.posFromIndex(touched.start),
    to: editor.posFromIndex(end),
    scope: scopeAt(tokens, word),
    isFamiliar: isReserved(before) || tokens.some(other => other.word === before.toUpperCase()),
  };
}

function candidates({ expects, qualifier, sources, named }, withBuiltIns) {
  const plain = name => ({ name, text: quoted(name) });
  const columns = source => columnsOf(source, named, columnsIfKnown).map(({ name, type, comment }) => ({ ...plain(name), detail: type, comment }));
  if (expects === "table") {
    const prefix = qualifier && `${qualifier}.`;
    const tables = tablesIfKnown()
      .filter(({ name }) => name.startsWith(prefix))
      .map(({ name, comment }) => ({ name: name.slice(prefix.length), text: quotedTable(name.slice(prefix.length)), comment }));
    return [...(qualifier ? [] : [...named.keys()].map(plain)), ...tables];
  }
  if (qualifier) return columns(sources.find(({ alias }) => alias === qualifier) ?? { table: qualifier });
  if (expects === "alias") return [];
  if (expects === "keyword") return withBuiltIns ? keywords : [];
  const aliases = sources.filter(({ alias }) => alias).map(({ alias, table }) => ({ ...plain(alias), detail: table === alias ? "" : table }));
  const common = keywords.filter(({ name }) => isReserved(name));
  return [...sources.flatMap(columns), ...aliases, ...(withBuiltIns ? [...common, ...functions, ...keywords] : [])];
}

/** The word itself comes first, then what starts with it, and then the project's names that hold it or say it in a comment. */
function ranked(offers, typed) {
  const ranks = [
    ({ name }) => name === typed,
    ({ name }) => name.startsWith(typed),
    offer => "comment" in offer && typed.length > 1 && `${offer.name} ${offer.comment ?? ""}`.toLowerCase().includes(typed),
  ];
  const byName = new Map();
  for (const offer of ranks.flatMap(fits => offers.filter(fits))) {
    if (!byName.has(offer.name)) byName.set(offer.name, offer);
  }
  return [...byName.values()].slice(0, MOST_OFFERS);
}

function render(item, _, { text, detail, comment }) {
  item.append(element("b", {}, text), element("span", {}, detail ?? ""), element("i", {}, comment ?? ""));
}

function offer() {
  editor.closeHint();
  const place = wanted && editor.hasFocus() && !isComposing() && read();
  if (!place) return;
  const { typed, from, to, scope, isFamiliar } = place;
  if (!wanted.isAsked && !typed && !scope.qualifier) return;
  const withBuiltIns = wanted.isAsked || typed.length >= SHORTEST_BUILT_IN;
  const written = editor.getRange(from, to);
  // A reserved word, or an alias from elsewhere in the SQL, is an offer itself. Otherwise BY would turn into created_by.
  const itself = isFamiliar && !scope.qualifier ? [{ name: typed, text: written }] : [];
  const list = ranked([...candidates(scope, withBuiltIns), ...itself], typed).map(found => ({ ...found, render }));
  const isWhole = list[0]?.text.toLowerCase() === written.toLowerCase();
  if (list.length === 0 || (isWhole && list.length === 1)) return;
  const isStillOnIt = () => isWhole && editor.state.completionActive.widget.selectedHint === 0;
  editor.showHint({
    hint: () => ({ list, from, to }),
    completeSingle: false,
    // The library would update the list a frame late, and swallow an Enter that is pressed meanwhile.
    updateOnCursorActivity: false,
    extraKeys: {
      // After a finished word, Enter means a new line.
      Enter: (_, menu) => (isStillOnIt() ? editor.execCommand("newlineAndIndent") : menu.pick()),
      Esc: stopCompleting,
      Home: "goLineStartSmart",
      End: "goLineEnd",
    },
  });
}

function want(isAsked) {
  wanted = { isAsked };
  offer();
}

export function stopCompleting() {
  wanted = null;
  editor.closeHint();
}

export function startCompletion() {
  let goesOn = false;
  editor.on("change", (_, { origin }) => (goesOn = origin === "+input" || (origin === "+delete" && wanted !== null)));
  editor.on("cursorActivity", () => {
    if (goesOn) want(false);
    else stopCompleting();
    goesOn = false;
  });
  editor.getWrapperElement().addEventListener("compositionend", () => want(false));
  // Ctrl-Space switches the input method on many Chinese systems.
  editor.addKeyMap({ "Ctrl-Space": () => want(true), "Alt-/": () => want(true) });
  whenLoaded(offer);
}
