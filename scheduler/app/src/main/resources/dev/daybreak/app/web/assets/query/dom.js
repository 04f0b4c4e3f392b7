// Small helpers for the page. Text only ever enters it as text nodes, so no value can become markup.

export const byId = id => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Puts a message into an element, and hides the element if there is none. */
export function say(id, ...parts) {
  byId(id).replaceChildren(...parts);
  byId(id).hidden = parts.length === 0;
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
