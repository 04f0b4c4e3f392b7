// Turns two columns of a result into the points of a chart, and says what the chart does not show.
import { counted } from "./dom.js";
import { isNumeric } from "./grid.js";

const DATE = /^(\d{4})-?(\d\d)-?(\d\d)(?:[ T](\d\d:\d\d:\d\d(?:\.\d+)?))?$/;

/** NaN if the text is not a date. Only distances matter, so the time zone does not. */
function timeOf(text) {
  const [, year, month, day, time] = DATE.exec(text) ?? [];
  return year ? Date.parse(`${year}-${month}-${day}T${time ?? "00:00:00"}Z`) : NaN;
}

/** By its values and not its type, since a partition's date is a string. */
function holdsDates({ rows }, at) {
  const values = rows.map(row => row[at]).filter(value => value !== null);
  return values.length > 0 && values.every(value => !Number.isNaN(timeOf(value)));
}

/** The last number, which is usually the measure: as a line over a date, or else as bars by the first text. */
export function suggestion(result) {
  const { columns } = result;
  const y = columns.findLastIndex((column, at) => isNumeric(column) && !holdsDates(result, at));
  const date = columns.findIndex((_, at) => holdsDates(result, at));
  const x = date >= 0 ? date : Math.max(0, columns.findIndex(column => !isNumeric(column)));
  const isLine = date >= 0 || (isNumeric(columns[x]) && x !== y);
  return { kind: isLine ? "line" : "bar", x, y: y >= 0 ? y : columns.findLastIndex(isNumeric) };
}

/** A line spaces dates and numbers by their distance. Bars, and a line over texts, keep the order of the rows. */
export function pointsOf(result, { kind, x, y }) {
  const { columns, rows, truncated } = result;
  const measure = kind === "bar" ? null : holdsDates(result, x) ? timeOf : isNumeric(columns[x]) ? Number : null;
  const points = rows
    .map((row, index) => ({
      place: measure ? measure(row[x] ?? "NULL") : index,
      height: Number.isFinite(Number(row[y] ?? NaN)) ? Number(row[y]) : null,
      label: row[x] ?? "NULL",
      value: row[y] ?? "NULL",
    }))
    .filter(({ place }) => Number.isFinite(place))
    .sort((a, b) => a.place - b.place);
  const repeats = new Set(points.map(({ label }) => label)).size < points.length;
  const notes = [
    truncated && `Only the first ${counted(rows.length, "row")} are drawn; the query has more.`,
    notDrawn(rows.length - points.length, columns[x]),
    notDrawn(points.filter(({ height }) => height === null).length, columns[y]),
    repeats && `Values of ${columns[x].name} repeat. Each row is drawn by itself; use GROUP BY to add them up.`,
  ];
  return { points, notes: notes.filter(Boolean) };
}

function notDrawn(count, { name, type }) {
  const reason = /^(FLOAT|DOUBLE)$/.test(type) ? "NULL or not finite" : "NULL";
  return count > 0 && `Not drawn: ${counted(count, "row")} where ${name} is ${reason}.`;
}
