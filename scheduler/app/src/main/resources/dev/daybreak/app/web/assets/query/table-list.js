// The tables beside the editor, to look through and to insert names from.
import { fetchColumns, findTables, quotedTable, reloadCatalogue } from "./catalogue.js";
import { quoted } from "./dialect.js";
import { byId, counted, element } from "./dom.js";
import { editor } from "./editor.js";

const MOST_SHOWN = 100;
const TYPING_MILLIS = 150;

let latestSearch = 0;

const note = text => element("p", { className: "muted" }, text);
const aside = text => element("span", { className: "muted" }, text);

function inserter(text, title, ...label) {
  const insert = () => {
    const from = editor.getCursor("from");
    const followsWord = /[\p{L}\d_`*]$/u.test(editor.getRange({ line: from.line, ch: 0 }, from));
    editor.replaceSelection(followsWord ? ` ${text}` : text);
    editor.focus();
  };
  return element("button", { type: "button", title, onclick: insert }, ...label);
}

function entry({ name, comment }) {
  const columns = element("ul");
  const page = element("a", { href: `/tables/${encodeURIComponent(name)}` }, "Open its page");
  const actions = element("p", {}, inserter(quotedTable(name), "", "Insert name"), page);
  const details = element("details", {}, element("summary", { title: comment }, name, aside(comment)), actions, columns);
  details.addEventListener("toggle", async () => {
    if (!details.open) return;
    try {
      columns.replaceChildren(...(await fetchColumns(name)).map(columnEntry));
    } catch (refusal) {
      columns.replaceChildren(element("li", {}, note(refusal.message)));
    }
  });
  return details;
}

function columnEntry({ name, type, comment, partition }) {
  const facts = [type, partition && "partition", comment].filter(Boolean).join(" · ");
  return element("li", {}, inserter(quoted(name), facts, name, aside(facts)));
}

function listing(tables, words) {
  if (tables.length === 0) return [note(words ? "No published table matches." : "No table has been published yet.")];
  const more = tables.length - MOST_SHOWN;
  return [...tables.slice(0, MOST_SHOWN).map(entry), ...(more > 0 ? [note(`Search to see ${counted(more, "more table")}.`)] : [])];
}

async function search() {
  const own = ++latestSearch;
  const words = byId("search").value.trim();
  const content = await (words ? findTables(words) : reloadCatalogue()).then(
    tables => listing(tables, words),
    refusal => [note(refusal.message)],
  );
  if (own === latestSearch) byId("tables").replaceChildren(...content);
}

export function startTableList() {
  let timer;
  byId("search").addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_MILLIS);
  });
  // The page may stay open for days while tables come and go. If this fails, completion goes on with the old ones.
  document.addEventListener("visibilitychange", () => document.hidden || reloadCatalogue().catch(() => {}));
  search();
}
