// Talking to the server.

import { toast } from "./dom.js";

const MOST_UPLOAD = 5_900_000;

/** What the server would not do, in its own words. */
export class Refusal extends Error {
  constructor(message, status = 0) {
    super(message);
    this.isStale = status === 409;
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

/** Tells the player of a refusal. Anything else is a fault of the page, and goes on to the console. */
export function tell(error) {
  if (!(error instanceof Refusal)) throw error;
  toast(error.message);
}

export function upload(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_UPLOAD) throw new Refusal(`${file.name} is too large: the limit is 6 MB.`);
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: reader.result.split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(new Refusal(`${file.name} cannot be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
}
