// Talking to the server. Addresses are relative, so each carries the page's token.

const LOST = "The server does not answer. Is splinter serve still running?";
const RETRY = 700; // milliseconds

export const address = (path, query = {}) => `${path}?${new URLSearchParams(query)}`;

async function request(path, options) {
  const response = await fetch(path, options).catch(() => Promise.reject(new Error(LOST)));
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Error(error ?? `The server could not do that (error ${response.status}). Its window may say why.`);
}

export const get = async (path, query) => (await request(address(path, query))).json();
export const post = async (path, body) => (await request(path, { method: "POST", body: JSON.stringify(body) })).json();

/** Fetched first, so that a refusal can be shown and not saved. */
export async function download(path, query) {
  const response = await request(address(path, query));
  const link = document.createElement("a");
  link.download = response.headers.get("content-disposition").match(/"(.*)"/)[1];
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Be told of each new picture of a game, and of whether the line is up. A dropped line is tried again. */
export function follow(path, onPicture, onLine, signal) {
  if (signal?.aborted) return;
  const socket = new WebSocket(new URL(path, location.href).href.replace(/^http/, "ws"));
  const hangUp = () => socket.close();
  signal?.addEventListener("abort", hangUp);
  socket.onmessage = ({ data }) => {
    onLine(true);
    onPicture(JSON.parse(data));
  };
  socket.onclose = () => {
    signal?.removeEventListener("abort", hangUp);
    if (signal?.aborted) return;
    onLine(false);
    setTimeout(() => follow(path, onPicture, onLine, signal), RETRY);
  };
}
