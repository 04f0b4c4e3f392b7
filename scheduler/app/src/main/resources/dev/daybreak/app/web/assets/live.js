// Keeps a page current: fetches it again and changes only what differs, so focus, selection and scrolling stay.
"use strict";

const HIDDEN_SECONDS = 60;
const PATIENCE_MILLIS = 20_000;
const TYPING_MILLIS = 150;

const main = document.getElementById("main");
let timer;
let latestRequest = 0;

function morph(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  if (shown.nodeName !== fresh.nodeName || shown.id !== fresh.id) {
    shown.replaceWith(fresh);
  } else if (shown.nodeType !== Node.ELEMENT_NODE) {
    shown.nodeValue = fresh.nodeValue;
  } else if (!(shown === document.activeElement && shown.matches("input, select, textarea"))) {
    const followsLog = shown.matches(".log") && shown.scrollHeight - shown.scrollTop - shown.clientHeight < 8;
    copyAttributes(shown, fresh);
    morphChildren(shown, fresh);
    if (followsLog) shown.scrollTop = shown.scrollHeight;
  }
}

function copyAttributes(shown, fresh) {
  // Whether a <details> is open is the reader's choice.
  const names = [...shown.getAttributeNames(), ...fresh.getAttributeNames()].filter(name => name !== "open");
  for (const name of names) {
    if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
    else if (shown.getAttribute(name) !== fresh.getAttribute(name)) shown.setAttribute(name, fresh.getAttribute(name));
  }
}

// Children pair up by id where they have one, and otherwise by position.
function morphChildren(shown, fresh) {
  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map(node => node.id));
  [...shown.children].filter(child => child.id && !ids.has(child.id)).forEach(child => child.remove());
  wanted.forEach((node, index) => {
    const same = node.id && [...shown.children].find(child => child.id === node.id);
    while (same && shown.childNodes[index] !== same) shown.childNodes[index].remove();
    const present = shown.childNodes[index];
    if (present && (present.id || "") === (node.id || "")) morph(present, node);
    else shown.insertBefore(node, present ?? null);
  });
  while (shown.childNodes.length > wanted.length) shown.lastChild.remove();
}

function signInLink() {
  const link = document.createElement("a");
  link.href = `/login?${new URLSearchParams({ next: location.pathname + location.search })}${location.hash}`;
  link.textContent = "Sign in again";
  return link;
}

async function refresh() {
  const request = ++latestRequest;
  let signedOut = false;
  const offline = document.getElementById("offline");
  const clock = document.getElementById("clock");
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(PATIENCE_MILLIS) });
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    if (request !== latestRequest) return;
    signedOut = response.status === 401;
    if (signedOut) throw new Error("Your session has ended");
    if (!response.ok) throw new Error(fresh.querySelector(".reason, .note")?.textContent ?? response.statusText);
    document.title = fresh.title;
    clock.textContent = fresh.getElementById("clock")?.textContent ?? "";
    morph(document.getElementById("session"), fresh.getElementById("session"));
    // A row that changes its place is built anew, and what the reader has opened in it must stay open.
    const opened = [...main.querySelectorAll("details[id][open]")].map(details => details.id);
    morph(main, fresh.getElementById("main"));
    opened.forEach(id => document.getElementById(id)?.setAttribute("open", ""));
    offline.hidden = true;
  } catch (error) {
    // A page that has stopped updating must not go on saying that all is well.
    const reason = error.name === "Error" ? error.message : "The server does not answer";
    document.title = "Not updating · Daybreak";
    offline.textContent = `${reason.replace(/\.$/, "")}. This is how things stood at ${clock.textContent}.`;
    if (signedOut) offline.append(" ", signInLink());
    offline.hidden = false;
  }
  schedule();
}

function schedule(millis) {
  clearTimeout(timer);
  const seconds = Number(main.dataset.refresh);
  if (seconds > 0) timer = setTimeout(refresh, millis ?? 1000 * (document.hidden ? HIDDEN_SECONDS : seconds));
}

// Filters apply as they are typed, and the address keeps them. Pinyin that has yet to become Chinese is not searched for.
function applyFilters({ target, isComposing }) {
  if (isComposing || !target.form?.matches("[data-live-form]")) return;
  const query = new URLSearchParams([...new FormData(target.form)].filter(([, value]) => value));
  history.replaceState(null, "", location.pathname + (query.size ? `?${query}` : ""));
  schedule(TYPING_MILLIS);
}

addEventListener("input", applyFilters);
addEventListener("compositionend", applyFilters);
document.addEventListener("visibilitychange", () => schedule(document.hidden ? undefined : 0));
schedule();
