// The result that is shown. Its chart and its downloads take everything from here, and nothing from the editor.
import { showChart } from "./chart.js";
import { byId, counted, say } from "./dom.js";
import { download } from "./download.js";
import { onEdit } from "./editor.js";
import { grid } from "./grid.js";

let shown = null;

export function showResult(answer, excerpt) {
  // The server sends as text every number that JavaScript would round. From here on, all values are text or null.
  const result = { ...answer, rows: answer.rows.map(row => row.map(value => (value === null ? null : String(value)))) };
  shown = excerpt;
  const rows = counted(result.rows.length, "row");
  const took = result.millis < 1000 ? `${result.millis} ms` : `${(result.millis / 1000).toFixed(1)} s`;
  byId("count").textContent = result.truncated ? `The first ${rows}` : rows;
  byId("took").textContent = excerpt.part ? `of ${excerpt.part}, in ${took}` : `in ${took}`;
  say("cut", ...(result.truncated ? [`The query has more than the ${rows} shown here. Download it to get the rest.`] : []));
  byId("rows").replaceChildren(grid(result));
  byId("result").hidden = false;
  byId("rows").scrollTo(0, 0);
  showAge();
  showChart(result);
}

export function hideResult() {
  shown = null;
  say("refusal");
  byId("result").hidden = true;
}

function showAge() {
  byId("earlier").hidden = shown?.isCurrent() ?? true;
}

onEdit(showAge);
for (const button of document.querySelectorAll("[data-format]")) {
  button.addEventListener("click", () => download(shown.query, button.dataset.format));
}
