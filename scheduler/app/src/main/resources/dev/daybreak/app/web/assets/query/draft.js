// Where the editor's text comes from and is kept. Each tab has its own draft, which outlasts a reload and a sign-in.
import { byId, say } from "./dom.js";
import { editor, onEdit } from "./editor.js";
import { fromLink, isLink, toLink } from "./link.js";

const KEY = "query";

const current = () => ({ sql: editor.getValue(), bizdate: byId("bizdate").value });

function fill({ sql, bizdate }) {
  if (bizdate) byId("bizdate").value = bizdate;
  editor.setValue(sql);
  editor.setCursor(editor.lineCount(), 0);
}

/** An address that holds a query wins over the draft. It is an edit like any other, so undo brings the draft back. */
function open(query) {
  const before = editor.getValue();
  fill(query);
  keep();
  if (before.trim() && before !== editor.getValue()) say("notice", "The link has replaced the SQL that you had here. Undo (Ctrl+Z or ⌘Z) brings it back.");
}

async function openLink() {
  if (!isLink(location.hash)) return;
  try {
    open(await fromLink(location.hash));
  } catch {
    say("notice", "This link is damaged or has been cut short, so its SQL was not opened. Ask for the whole link.");
  }
}

function keep() {
  // Today's date is not kept, since tomorrow it would pass for a choice.
  const { sql, bizdate } = current();
  sessionStorage.setItem(KEY, JSON.stringify({ sql, bizdate: bizdate === byId("bizdate").dataset.today ? "" : bizdate }));
}

export async function restoreDraft() {
  const inAddress = { sql: byId("sql").defaultValue, bizdate: byId("bizdate").defaultValue };
  fill(JSON.parse(sessionStorage.getItem(KEY)) ?? { sql: "" });
  editor.clearHistory();
  if (inAddress.sql) open(inAddress);
  await openLink();
  onEdit(() => {
    keep();
    say("notice");
    byId("share").textContent = "Copy link";
    // The address no longer holds this text, and a reload would put the older one back.
    if (location.search || location.hash) history.replaceState(null, "", "/query");
  });
  addEventListener("hashchange", openLink);
}

export async function share() {
  const link = await toLink(current());
  history.replaceState(null, "", link);
  try {
    await navigator.clipboard.writeText(link);
    byId("share").textContent = "Link copied";
  } catch {
    // Browsers open the clipboard only over HTTPS and on loopback.
    say("notice", "The link is in the address bar. Copy it from there.");
  }
}
