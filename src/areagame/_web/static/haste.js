// No input acts on a screen that has only just appeared: it was meant for the one before.

import { $ } from "./dom.js";

const GUARDED = "#ask, #cover, #hand, #map, #menu, #inspector, #in-force, #dialog, #undo, #redo, #leave-phase";
const SHOWS_IT = ["ask", "cover", "hand"];

let readyAt = 0;
let timer;
let pressedAt = null;
let lastClicked = null;

/** Starts the moment in which a new screen takes no input. The style sheet has its length, as it fades in for as long. */
export function justAppeared() {
  const wait = parseFloat(getComputedStyle(document.documentElement).getPropertyValue("--fresh"));
  const mark = (isFresh) => SHOWS_IT.forEach((id) => ($(id).ariaDisabled = isFresh || null));
  readyAt = performance.now() + wait;
  mark(true);
  clearTimeout(timer);
  timer = setTimeout(() => mark(false), wait + 1);
}

/** An input is dated by when its key or button went down, however long that is held or the page is busy. */
export const isHasty = (event) => Math.min(pressedAt ?? Infinity, event.timeStamp) < readyAt;

/** The second click of a double click, where the first may have put something else under the pointer. */
const isEcho = ({ detail, target }) => detail > 1 && (target !== lastClicked || Boolean(target.closest("#map")));

/** Stops hasty clicks, those made with Enter or the space bar among them, before anything else hears of them. */
export function guardAgainstHaste() {
  const first = (type, listener) => addEventListener(type, listener, { capture: true });
  const press = (event) => (pressedAt = event.timeStamp);
  first("pointerdown", press);
  first("keydown", (event) => {
    if (!event.repeat) press(event);
    else if (event.key === "Enter" || (event.key === " " && event.target.matches("button"))) event.preventDefault();
  });
  for (const type of ["pointerup", "pointercancel", "keyup"]) {
    first(type, () => setTimeout((released) => pressedAt === released && (pressedAt = null), 0, pressedAt));
  }
  first("click", (event) => {
    const { target } = event;
    if (target.closest(".faces")) return; // a roll may well show one face twice, so it has a check of its own
    if ((isEcho(event) && target.closest("button, a, #map, #dialog")) || (isHasty(event) && target.closest(GUARDED))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else lastClicked = target;
  });
}
