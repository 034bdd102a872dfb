// The keyboard.

import { $ } from "./dom.js";

const BUTTONS = { u: "undo", r: "redo", h: "hint", b: "show-briefing", m: "zoom-all", "+": "zoom-in", "=": "zoom-in", "-": "zoom-out" };
const STEPS = { ArrowDown: 1, ArrowUp: -1 };

const inSight = (selector, within) => [...within.querySelectorAll(selector)].filter((each) => each.offsetParent);

export function listenForKeys(table) {
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in STEPS && !target.matches("select, #slider, #dialog-body")) return step(event);
    if ($("dialog").open) return;
    if (key === "Escape") return escape(table);
    if (event.repeat || target.matches("select, .finder, #point")) return;
    if (table.roll?.key(event)) event.preventDefault();
    else if (/^[1-9]$/.test(key)) $("ask").querySelector(`[aria-keyshortcuts="${key}"]`)?.click();
    else if (key.toLowerCase() === "p" && $("point")) {
      event.preventDefault();
      $("point").focus();
    } else if (key.toLowerCase() in BUTTONS) $(BUTTONS[key.toLowerCase()]).click();
  });
}

/** The arrows go through the list that has the focus, or else the options. */
function step(event) {
  const list = event.target.closest("#menu, #log, #dialog") ?? $("ask");
  const items = inSight(".option, button.line", list);
  const [now, move] = [items.indexOf(event.target), STEPS[event.key]];
  if (!items.length) return;
  event.preventDefault();
  items.at(now < 0 ? Math.min(move, 0) : (now + move) % items.length).focus();
}

function escape(table) {
  if (!$("gloss").hidden) $("gloss").hidden = true;
  else if (table.playback.isReplay) table.settle();
  else if (table.playback.isRunning) table.playback.stop();
  else if ($("menu").hidden && $("inspector").hidden) table.select(null);
  else table.pointer.clear();
}
