// A result as a table.
import { element } from "./dom.js";

const LONG_TEXT = 60;

export const isNumeric = ({ type }) => /^(TINYINT|SMALLINT|INT|BIGINT|FLOAT|DOUBLE|DECIMAL)\b/.test(type);

export function grid({ columns, rows }) {
  const kinds = columns.map(column => (isNumeric(column) ? "number" : ""));
  const heads = columns.map(({ name, type }, at) => element("th", { scope: "col", className: kinds[at] }, element("b", {}, name), element("small", {}, type)));
  const body = element("tbody");
  for (const row of rows) body.append(element("tr", {}, ...row.map((value, at) => element("td", { className: kinds[at] }, content(value)))));
  return element("table", { className: "rows" }, element("thead", {}, element("tr", {}, ...heads)), body);
}

function content(value) {
  if (value === null) return element("i", { className: "absent" }, "NULL");
  if (value === "") return element("i", { className: "absent blank", ariaLabel: "empty text" });
  return value.length > LONG_TEXT || value.includes("\n") ? element("div", { className: "long" }, value) : value;
}
