// Requests to the server. Whatever goes wrong comes back as a Refusal, with a message for people.
import { byId, element, say } from "./dom.js";

export class Refusal extends Error {
  /** A fault in the SQL has a place, and the length of what stands there. */
  constructor({ message, line, column, length }) {
    super(message);
    this.place = line ? { line, column, length } : null;
  }
}

export const get = path => send(path, {}, "json");

/** @param as "json" or "blob" */
export function post(path, body, { as = "json", ...options } = {}) {
  return send(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), ...options }, as);
}

async function send(path, options, as) {
  let response;
  try {
    response = await fetch(`/api/v1${path}`, options);
    showSession(response.status !== 401);
    if (response.ok) return await response[as]();
  } catch {
    throw new Refusal({ message: response ? "The answer broke off before its end." : "The server does not answer." });
  }
  if (response.status === 401) throw new Refusal({ message: "Your session has ended." });
  // A proxy's own error pages are not JSON.
  const answer = await response.json().catch(() => null);
  throw new Refusal(answer?.error ?? { message: `The server answered with status ${response.status}.` });
}

function showSession(isValid) {
  if (isValid) say("signed-out");
  else if (byId("signed-out").hidden) {
    say("signed-out", "Your session has ended. ", element("a", { href: "/login?next=/query" }, "Sign in again"), ", and your SQL will still be here.");
  }
}
