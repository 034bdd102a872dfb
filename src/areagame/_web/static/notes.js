// A note on what is at stake, the first time that each kind of decision comes up in this tab's game.

import { $, h } from "./dom.js";
import { glossed } from "./terms.js";

export const hasNotes = () => localStorage.getItem("notes") !== "off";

export function setNotes(isOn) {
  localStorage.setItem("notes", isOn ? "on" : "off");
  if (!isOn) $("note")?.remove();
}

/** It stays for as long as that first decision does, through a reload too. */
export function note({ board, state }) {
  const { side, kind, number } = state.decision;
  if (!state.note || !hasNotes()) return null;
  const key = JSON.stringify([board.identity, side, kind]);
  if (sessionStorage.getItem(key) === null) sessionStorage.setItem(key, number);
  if (sessionStorage.getItem(key) !== `${number}`) return null;
  const off = h("button.link", { onclick: () => setNotes(false) }, "Turn notes off");
  return h("p", { id: "note" }, glossed(state.note), " ", off);
}
