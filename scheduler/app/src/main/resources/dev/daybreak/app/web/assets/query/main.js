// Starts the query page.
import { startCompletion } from "./completion.js";
import { byId } from "./dom.js";
import { restoreDraft, share } from "./draft.js";
import { editor, onEdit } from "./editor.js";
import { checkSoon } from "./faults.js";
import { cancel, run } from "./runner.js";
import { startTableList } from "./table-list.js";

byId("run").addEventListener("click", run);
byId("cancel").addEventListener("click", cancel);
byId("share").addEventListener("click", share);
// The form's own action, a download, is for browsers without JavaScript.
byId("query").addEventListener("submit", event => {
  event.preventDefault();
  event.stopPropagation();
  run();
});
addEventListener("keydown", event => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  // On a link, the same keys open a new tab.
  if (event.isComposing || event.repeat || event.target.matches("a")) return;
  event.preventDefault();
  run();
});

onEdit(checkSoon);
startCompletion();
startTableList();
editor.focus();
await restoreDraft();
