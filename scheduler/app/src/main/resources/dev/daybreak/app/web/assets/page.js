// Conveniences. Every page and action also works without them.
"use strict";

// Set before the first paint, so that the other theme never flashes.
document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
}

// Tab stops at each task's name; the arrow keys then move through the grid's cells.
function moveInGrid(event) {
  const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
  const start = event.target.closest(".grid :is(td, th)");
  if (!step || !start) return;
  const rows = start.closest("table").rows;
  for (let distance = 1; ; distance++) {
    const cell = rows[start.parentElement.rowIndex + step[0] * distance]?.cells[start.cellIndex + step[1] * distance];
    if (!cell) return;
    if (cell.querySelector("a")) {
      event.preventDefault();
      cell.querySelector("a").focus();
      return;
    }
  }
}

// Scrolls an element to the middle of its own pane, and leaves the page where it is.
function centre(element) {
  const pane = element.closest(".code, .canvas, nav");
  const [inner, outer] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
  pane.scrollTop += inner.top + inner.height / 2 - outer.top - outer.height / 2;
  if (!pane.matches(".code") || inner.right > outer.right) pane.scrollLeft += inner.left + inner.width / 2 - outer.left - outer.width / 2;
}

addEventListener("DOMContentLoaded", () => {
  document.getElementById("theme").addEventListener("click", switchTheme);
  document.querySelectorAll(".code .faulty .message, .code .fault, .canvas > svg, .canvas [aria-current], nav [aria-current]").forEach(centre);
  document.querySelectorAll(".log").forEach(log => (log.scrollTop = log.scrollHeight));
  document.querySelectorAll("input[name=by]").forEach(input => (input.value = localStorage.getItem("name") ?? ""));
});

addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const search = document.getElementById("search");
  if (event.key === "/" && search && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    search.focus();
  }
  moveInGrid(event);
});

// A date that is being typed is complete, and wrong, after every digit; so typing waits for Enter.
let typing = false;
addEventListener("keydown", () => (typing = true));
addEventListener("keyup", () => (typing = false));
addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-submit-on-change]") && !(typing && target.type === "date")) target.form.requestSubmit();
});

// A plan that no longer matches the form must not be confirmed. A tick or a pick redraws it; keys wait for the button.
addEventListener("input", ({ target }) => {
  if (!target.form?.matches("[data-replans]")) return;
  if (target.name === "at") target.form.elements.times.value = "one";
  const confirm = document.getElementById("confirm");
  if (!confirm) return;
  confirm.disabled = true;
  if (target.type === "checkbox" || (target.matches("[type=radio], select") && !typing)) target.form.requestSubmit();
});

addEventListener("submit", event => {
  const form = event.target;
  if (form.elements.by) localStorage.setItem("name", form.elements.by.value);
  // The server never sees a fragment, but a browser carries that of a form's address through the redirect.
  if (form.id === "login") form.action = `/login${location.hash}`;
  // A double click must not start two backfills.
  if (form.method === "post") form.querySelectorAll("button").forEach(button => (button.disabled = true));
});
addEventListener("pageshow", () => document.querySelectorAll("button").forEach(button => (button.disabled = false)));
