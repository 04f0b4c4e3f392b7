// Draws one column of the result by another.
import { byId, say } from "./dom.js";
import { isNumeric } from "./grid.js";
import { pointsOf, suggestion } from "./points.js";

const HEIGHT = 260;
const LETTER_WIDTH = 7;
const LONGEST_LABEL = 20;

const choices = { kind: byId("chart-kind"), x: byId("chart-x"), y: byId("chart-y") };
let result = null;
let plot = null;

/** What was chosen stays for as long as the columns do. */
export function showChart(next) {
  if (JSON.stringify(next.columns) !== JSON.stringify(result?.columns)) {
    const option = ({ name }, at) => new Option(name, at);
    choices.x.replaceChildren(...next.columns.map(option));
    choices.y.replaceChildren(...next.columns.map(option).filter((_, at) => isNumeric(next.columns[at])));
    Object.entries(suggestion(next)).forEach(([name, value]) => (choices[name].value = value));
  }
  result = next;
  draw();
}

function draw() {
  plot?.destroy();
  plot = null;
  if (byId("chart").hidden || byId("result").hidden) return;
  if (!choices.y.value || result.rows.length === 0) return say("chart-notes", "A chart needs rows, and a column of numbers.");
  const choice = { kind: choices.kind.value, x: Number(choices.x.value), y: Number(choices.y.value) };
  const { points, notes } = pointsOf(result, choice);
  say("chart-notes", notes.join(" "));
  if (points.every(({ height }) => height === null)) return;
  const [xName, yName] = [choice.x, choice.y].map(at => result.columns[at].name);
  byId("plot").ariaLabel = `A ${choice.kind} chart of ${yName} by ${xName}. The table below has its values.`;
  const data = [points.map(({ place }) => place), points.map(({ height }) => height)];
  plot = new uPlot(options(points, choice.kind === "bar", xName, yName), data, byId("plot"));
}

function options(points, isBars, xName, yName) {
  // A canvas cannot use the style sheet's variables, so the element wears the colours and they are read from it.
  const { color: muted, accentColor: accent, outlineColor: faint, fontFamily } = getComputedStyle(byId("plot"));
  const axis = { stroke: muted, font: `11px ${fontFamily}`, ticks: { show: false }, grid: { stroke: faint, width: 1 } };
  const labels = new Map(points.map(({ place, label }) => [place, shortened(label)]));
  const [first, last] = [points[0].place, points.at(-1).place];
  const margin = isBars ? 0.5 : (last - first) / 25 || Math.max(1, Math.abs(first));
  return {
    width: byId("plot").clientWidth,
    height: HEIGHT,
    cursor: { y: false, drag: { x: false } },
    scales: {
      x: { time: false, range: [first - margin, last + margin] },
      // The length of a bar means something only if it starts at zero.
      y: isBars ? { range: (_, least, most) => (least || most ? [Math.min(0, least) * 1.1, Math.max(0, most) * 1.1] : [0, 1]) } : {},
    },
    axes: [
      {
        ...axis,
        size: 30,
        grid: { show: false },
        splits: chart => spacedOut(labels, chart),
        values: (_, places) => places.map(place => labels.get(place)),
      },
      {
        ...axis,
        values: (_, levels) => levels.map(level => level.toLocaleString("en", { maximumSignificantDigits: 15 })),
        size: (_, texts) => 16 + LETTER_WIDTH * Math.max(2, ...(texts ?? []).map(text => text.length)),
      },
    ],
    // Pointing at a value shows the result's own text, with all its digits.
    series: [
      { label: xName, value: (_, place, series, at) => points[at]?.label ?? "–" },
      {
        label: yName,
        value: (_, height, series, at) => points[at]?.value ?? "–",
        stroke: accent,
        // A value between two gaps has no line, so every value gets a dot.
        points: { show: !isBars, size: 4, fill: accent },
        ...(isBars ? { paths: uPlot.paths.bars({ size: [0.7, 60] }), fill: accent, width: 0 } : { width: 1.75 }),
      },
    ],
  };
}

function shortened(label) {
  const letters = [...label];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL).join("")}…` : label;
}

/** The places whose labels fit beside each other. */
function spacedOut(labels, chart) {
  const { min, max } = chart.scales.x;
  let free = -Infinity;
  return [...labels.keys()].filter(place => {
    const middle = ((place - min) / (max - min)) * (chart.bbox.width / devicePixelRatio);
    // A Chinese character is about two letters wide.
    const half = (LETTER_WIDTH * labels.get(place).replace(/\P{ASCII}/gu, "..").length) / 2 + 4;
    if (middle - half < free) return false;
    free = middle + half;
    return true;
  });
}

byId("show-chart").addEventListener("click", () => {
  byId("chart").hidden = !byId("chart").hidden;
  byId("show-chart").ariaExpanded = !byId("chart").hidden;
  draw();
});
byId("chart").addEventListener("change", draw);
byId("theme").addEventListener("click", () => requestAnimationFrame(draw));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
addEventListener("resize", draw);
