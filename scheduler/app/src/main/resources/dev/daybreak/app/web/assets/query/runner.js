// Runs the SQL, and shows what came of it.
import { stopCompleting } from "./completion.js";
import { byId } from "./dom.js";
import { editor, queryAtCursor, selection } from "./editor.js";
import { clearFault, showFault } from "./faults.js";
import { Job } from "./job.js";
import { hideResult, showResult } from "./result.js";

const job = new Job();
let ticker;

function showProgress(text) {
  clearInterval(ticker);
  byId("progress").textContent = text;
  delete byId("progress").dataset.seconds;
  if (!job.isRunning && document.activeElement === byId("cancel")) editor.focus();
  byId("cancel").hidden = !job.isRunning;
}

export async function run() {
  const excerpt = selection() ?? queryAtCursor();
  if (!excerpt) return editor.focus();
  // An empty date would mean today's, and a download after midnight would then be of another day.
  if (!byId("bizdate").reportValidity()) return;
  stopCompleting();
  clearFault();
  // The rows of the query before must not pass for this one's, however it ends.
  hideResult();
  const answer = job.start(excerpt.query);
  const began = performance.now();
  showProgress(excerpt.part ? `Running ${excerpt.part}…` : "Running…");
  // The style sheet shows the seconds, so that a screen reader does not call each of them out.
  ticker = setInterval(() => (byId("progress").dataset.seconds = Math.round((performance.now() - began) / 1000)), 1000);
  try {
    const result = await answer;
    if (!result) return;
    showProgress("");
    showResult(result, excerpt);
  } catch (refusal) {
    showProgress("");
    const place = showFault(refusal, excerpt);
    if (place) editor.scrollIntoView(place, 40);
  }
}

export function cancel() {
  if (!job.isRunning) return;
  job.cancel();
  showProgress("Cancelled.");
}

// The browser may show the page again as it was left, when its query has long been cancelled.
addEventListener("pagehide", () => showProgress(""));
