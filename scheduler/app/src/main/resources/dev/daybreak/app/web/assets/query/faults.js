// Marks an error where it stands, after a run and in a pause of typing.
import { post } from "./api.js";
import { byId, element } from "./dom.js";
import { editor, isComposing, queryAtCursor } from "./editor.js";

const PAUSE_MILLIS = 700;

let unmark = () => {};
let timer;
let checking = new AbortController();

/** Also drops a check that is under way, since its answer would be older than whatever comes next. */
export function clearFault() {
  clearTimeout(timer);
  checking.abort();
  unmark();
  unmark = () => {};
  byId("fault").replaceChildren();
}

/** Returns where the fault is. It has no place in a text that has been edited since. */
export function showFault(refusal, excerpt) {
  clearFault();
  if (!refusal.place || !excerpt.isCurrent()) {
    byId("fault").append(excerpt.isCurrent() ? "" : "Before your last edit: ", refusal.message);
    return null;
  }
  const [from, to] = culprit(excerpt.locate(refusal.place), refusal.place.length);
  const mark = editor.markText(from, to, { className: "fault", attributes: { title: refusal.message } });
  const line = editor.addLineClass(from.line, "background", "faulty");
  unmark = () => {
    mark.clear();
    editor.removeLineClass(line, "background", "faulty");
  };
  const goThere = () => {
    editor.focus();
    editor.setCursor(from);
  };
  byId("fault").append(element("button", { type: "button", onclick: goThere }, `Line ${from.line + 1}`), " ", refusal.message);
  return from;
}

/** Where something is missing at the end of a line there is nothing to mark, so the word before it stands in. */
function culprit(from, length) {
  if (length > 0) return [from, { line: from.line, ch: from.ch + length }];
  const before = editor.getRange({ line: 0, ch: 0 }, from).trimEnd();
  return [editor.posFromIndex(Math.max(before.lastIndexOf(" "), before.lastIndexOf("\n")) + 1), editor.posFromIndex(before.length)];
}

export function checkSoon() {
  clearFault();
  timer = setTimeout(check, PAUSE_MILLIS);
}

async function check() {
  if (isComposing() || editor.state.completionActive?.widget) return checkSoon();
  const excerpt = queryAtCursor();
  if (!excerpt) return;
  const { signal } = (checking = new AbortController());
  try {
    await post("/query/check", excerpt.query, { signal });
  } catch (refusal) {
    // Nobody asked for this check, so a busy server is not worth a message.
    if (!signal.aborted && refusal.place) showFault(refusal, excerpt);
  }
}
