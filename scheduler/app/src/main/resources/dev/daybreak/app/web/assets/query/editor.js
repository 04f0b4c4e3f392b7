// The editor, and what it holds.
import "./dialect.js";
import { byId } from "./dom.js";
import { queryAt } from "./statements.js";

export const editor = CodeMirror.fromTextArea(byId("sql"), {
  mode: "maxcompute",
  theme: "daybreak",
  lineNumbers: true,
  lineWrapping: true,
  matchBrackets: true,
  screenReaderLabel: "SQL",
  placeholder: "SELECT * FROM …",
  // The default on phones edits the page itself, which disturbs Chinese input more often.
  inputStyle: "textarea",
  // Tab is left to the browser, so that the keyboard can always get out.
  extraKeys: { Tab: false, "Shift-Tab": false, "Ctrl-/": "toggleComment", "Cmd-/": "toggleComment" },
});

let composing = false;
editor.getWrapperElement().addEventListener("compositionstart", () => (composing = true));
editor.getWrapperElement().addEventListener("compositionend", () => (composing = false));

/** While an input method is at work, the letters on the screen are not yet the text. */
export const isComposing = () => composing;

/** Null if the editor holds no statement. */
export function queryAtCursor() {
  const found = queryAt(editor.getValue(), editor.indexFromPos(editor.getCursor()));
  return found && excerpt(found.text, 0, found.start === null ? "" : `the query on line ${editor.posFromIndex(found.start).line + 1}`);
}

/** Null if nothing is selected. */
export function selection() {
  const [from, to] = [editor.getCursor("from"), editor.getCursor("to")];
  const text = editor.getRange(from, to);
  return text.trim() ? excerpt(text, editor.indexFromPos(from), "the selection") : null;
}

/**
 * Some SQL, with what is needed to find a place of it in the editor again.
 *
 * @param part what to call it, or empty if it is all that the editor holds
 */
function excerpt(text, offset, part) {
  const sql = text.trimStart();
  const [whole, bizdate] = [editor.getValue(), byId("bizdate").value];
  const start = editor.posFromIndex(offset + text.length - sql.length);
  return {
    query: { sql, bizdate },
    part,
    isCurrent: () => editor.getValue() === whole && byId("bizdate").value === bizdate,
    // The server counts columns in UTF-16 units, as the editor does, but from 1.
    locate: ({ line, column }) => editor.clipPos({ line: start.line + line - 1, ch: (line === 1 ? start.ch : 0) + column - 1 }),
  };
}

/** Calls back when the SQL or the bizdate changes. */
export function onEdit(listener) {
  editor.on("changes", () => listener());
  byId("bizdate").addEventListener("input", () => listener());
}
