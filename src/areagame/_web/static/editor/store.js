// The draft. A change shows at once, and waits in this tab's storage until the server has kept it.

import { toast } from "../dom.js";

const RETRY_MS = 1500;

/** The server's last word, with the waiting changes laid over its `board`. */
export const draft = { board: {} };
/** What the user is doing, which is no part of the map. */
export const view = { tool: "select", chosen: null, line: null, from: null, pins: [], brush: {}, links: true, fade: 0 };

let waiting = [];
let isSending = false;
let render = () => {};

export const isTable = (value) => value !== null && typeof value === "object" && !Array.isArray(value);
export const isBusy = () => waiting.length > 0;
export const kind = () => ["areas", "rows", "width"].find((key) => key in draft.board);

function patched(table, patch) {
  const result = { ...(isTable(table) ? table : {}) };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else if (value !== undefined) result[key] = isTable(value) ? patched(result[key], value) : value;
  }
  return result;
}

/** A step's query may first give a place a new id. It is moved and not copied, since the server may yet trim it. */
function applied(board, { patch = {}, query: { group, old, id } = {} }) {
  const moved = board[group]?.[old];
  return patched(moved ? patched(board, { [group]: { [old]: null, [id]: moved } }) : board, patch);
}

/** Changes what the user is doing. */
export function show(changes = {}) {
  Object.assign(view, changes);
  render();
}

/** One step of undo. In a patch, null takes a key away. */
export function change(patch, query = {}) {
  draft.board = applied(draft.board, { patch, query });
  ask("change", { patch, query });
}

export function ask(what, more = {}) {
  waiting.push({ what, ...more });
  remember();
  render();
  sendAll();
}

function remember() {
  if (!draft.id) return;
  try {
    sessionStorage[draft.id] = JSON.stringify(waiting.filter((each) => each.patch));
  } catch {
    // It is full or forbidden. Leaving the page still asks first.
  }
}

async function sent({ what, patch, file, query }) {
  const address = `/api/${what}?${new URLSearchParams({ ...query, ...(draft.id && { draft: draft.id }) })}`;
  const headers = { "Content-Type": file ? "application/octet-stream" : "application/json" };
  for (;;) {
    const response = await fetch(address, { method: "POST", headers, body: file ?? JSON.stringify(patch ?? {}) }).catch(() => null);
    const failed = { error: "The editor failed at that step; its terminal says why." };
    const answer = await response?.json().catch(() => failed);
    draft.lost = response?.status === 409 && answer.error;
    if (!response) draft.lost = `The editor has stopped. Start it again with --port ${location.port}, and nothing is lost.`;
    if (!draft.lost) return answer;
    render();
    await new Promise((go) => setTimeout(go, RETRY_MS));
  }
}

async function sendAll() {
  if (isSending) return;
  isSending = true;
  while (waiting.length) {
    const isFirst = !draft.id;
    const answer = await sent(waiting[0]);
    const { what } = waiting.shift();
    if (answer.error) {
      toast(answer.error);
      if (what !== "look") waiting.push({ what: "look" });
    } else {
      if (isFirst) waiting.push(...JSON.parse(sessionStorage[answer.id] ?? "[]"));
      Object.assign(draft, answer, { board: waiting.reduce(applied, answer.board) });
      answer.news.forEach(toast);
    }
    remember();
    if (!waiting.length) isSending = false;
    render();
  }
}

export function start(renderer) {
  render = () => draft.id && renderer();
  ask("look");
  addEventListener("focus", () => isBusy() || ask("look"));
  addEventListener("beforeunload", (event) => {
    document.activeElement?.blur(); // which takes what was being typed
    if (draft.lost && waiting.some((each) => each.patch)) event.preventDefault();
  });
}
