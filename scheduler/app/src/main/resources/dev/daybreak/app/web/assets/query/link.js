// A query as a link. It stands in the fragment, which browsers do not send, so no limit on headers applies and no log
// holds it. It is compressed, and the checksum that comes with that exposes a link that a chat program has cut short.

const PREFIX = "#q=";
/** Far more than the server would run, but a link can be made to unpack to gigabytes. */
const MOST_BYTES = 1_000_000;

export const isLink = hash => hash.startsWith(PREFIX);

export async function toLink(query) {
  const packed = new Blob([JSON.stringify(query)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(""));
  return `${location.origin}/query${PREFIX}${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Fails if the link is damaged. */
export async function fromLink(hash) {
  const bytes = Uint8Array.from(atob(hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/")), letter => letter.charCodeAt(0));
  const { sql, bizdate } = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited())).json();
  if (typeof sql !== "string") throw new Error("the link holds no SQL");
  return { sql, bizdate };
}

function limited() {
  let size = 0;
  return new TransformStream({
    transform: (chunk, stream) => ((size += chunk.length) > MOST_BYTES ? stream.error() : stream.enqueue(chunk)),
  });
}
