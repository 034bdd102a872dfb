// Talking to the server.

import { toast } from "./dom.js";

export const addressOf = (name) => `/?${new URLSearchParams({ game: name })}`;
export const pathOf = (name) => `games/${encodeURIComponent(name)}`;
export const tooLarge = (mostBytes) => `it is larger than ${mostBytes / 1e6} MB, which is the limit.`;

/** What the server would not do, in its own words. */
export class Refusal extends Error {
  constructor(message, status = 0) {
    super(message);
    this.isStale = status === 409;
    this.isGone = status === 410;
  }
}

async function answer(address, request) {
  const send = () => fetch(`/api/${address}`, request);
  let response, data;
  try {
    response = await send().catch((error) => (request ? Promise.reject(error) : send())); // a mere look can be sent twice
    data = await response.json();
  } catch {
    throw new Refusal(
      response
        ? "The server failed; its terminal says why. The game is as it was last saved."
        : "The server does not answer. Your game is saved: start areagame serve again and play on.",
    );
  }
  if (!response.ok) throw new Refusal(data.error, response.status);
  return data;
}

export const get = (path, query = {}) => answer(`${path}?${new URLSearchParams(query)}`);

export const post = (path, body) =>
  answer(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

/** Posts a file as it is. */
export const send = (path, file) =>
  answer(`${path}?${new URLSearchParams({ name: file.name })}`, {
    method: "POST",
    headers: { "Content-Type": "application/octet-stream" },
    body: file,
  });

/** Tells the player of a refusal. Anything else is a fault of the page, and goes on to the console. */
export function tell(error) {
  if (!(error instanceof Refusal)) throw error;
  toast(error.message);
}
