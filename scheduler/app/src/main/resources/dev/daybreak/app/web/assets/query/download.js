// Saves all rows of a query. The file is offered only once it is whole, so a failure never leaves a shorter one.
import { byId, element, say } from "./dom.js";
import { Job } from "./job.js";

const job = new Job();
let lastFile = "";

function showProgress() {
  byId("downloading").hidden = !job.isRunning;
  document.querySelectorAll("[data-format]").forEach(button => (button.ariaDisabled = job.isRunning));
}

/** One at a time. It goes on while other queries are run. */
export async function download(query, format) {
  if (job.isRunning) return;
  say("refusal");
  const answer = job.start({ ...query, format }, "blob");
  showProgress();
  try {
    const file = await answer;
    if (file) save(file, `query.${format}`);
  } catch (refusal) {
    say("refusal", `Nothing was downloaded: ${refusal.message}`);
  }
  showProgress();
}

function save(file, name) {
  // The browser does not say when it has written a file, so each is kept until the next.
  URL.revokeObjectURL(lastFile);
  lastFile = URL.createObjectURL(file);
  element("a", { href: lastFile, download: name }).click();
}

byId("cancel-download").addEventListener("click", () => job.cancel());
