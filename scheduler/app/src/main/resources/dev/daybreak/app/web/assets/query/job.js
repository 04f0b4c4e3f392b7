// The one query of its kind that the server is working on for this page.
import { post } from "./api.js";

export class Job {
  #running = null;

  constructor() {
    // Nobody is left to see the answer, so the server need not go on.
    addEventListener("pagehide", () => this.cancel());
  }

  get isRunning() {
    return this.#running !== null;
  }

  /** Cancels the query before. Gives null if this one is cancelled in turn, so a late answer is never shown. */
  async start(query, as) {
    this.cancel();
    const running = (this.#running = { id: randomId(), request: new AbortController() });
    try {
      // The name that the person has given for an action, if any, goes into the record of queries.
      const answer = await post("/query", { ...query, id: running.id, by: localStorage.getItem("name") }, { as, signal: running.request.signal });
      return this.#running === running ? answer : null;
    } catch (refusal) {
      if (this.#running === running) throw refusal;
      return null;
    } finally {
      if (this.#running === running) this.#running = null;
    }
  }

  cancel() {
    if (!this.#running) return;
    const { id, request } = this.#running;
    this.#running = null;
    request.abort();
    // If this does not arrive, the server's time limit ends the query.
    post(`/query/${id}/cancel`, {}, { keepalive: true }).catch(() => {});
  }
}

// Browsers offer randomUUID only over HTTPS and on loopback.
function randomId() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map(part => part.toString(16).padStart(8, "0")).join("");
}
