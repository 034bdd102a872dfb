// The controls of the panel, and showing them anew without taking away what the user is typing or clicking.

import { $, h, s } from "../dom.js";
import { show, view } from "./store.js";

let isReplacing = false;

export const section = (title, ...children) => h("section", {}, title && h("h2", {}, title), children);
export const note = (words) => h("p.aside", {}, words);
export const button = (words, onclick, look = "") => h(`button${look}`, { onclick, "data-key": words }, words);

/** It is taken on Enter, or when the user goes elsewhere. */
export function text(label, value, take, { choices, ...more } = {}) {
  const list = choices && `choices-${label.replace(/\W/g, "")}`;
  const input = h("input", { value: String(value ?? ""), "data-key": label, list, autocomplete: "off", ...more });
  const commit = () => {
    if (isReplacing || input.value === input.defaultValue) return;
    input.defaultValue = input.value;
    input.closest("section").markup = null; // so that what is not taken does not stay
    take(input.value.trim());
    show();
  };
  input.addEventListener("blur", commit);
  input.addEventListener("change", commit);
  input.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") input.value = input.defaultValue;
    if (key === "Enter" || key === "Escape") input.blur();
  });
  return h("label", {}, label, input, choices && h("datalist", { id: list }, [...new Set(choices)].map((value) => h("option", { value }))));
}

/** Nothing typed is null. */
export const number = (label, value, take, more = {}) =>
  text(label, value, (typed) => take(typed === "" ? null : Number(typed)), { type: "number", step: "any", ...more });

/** `choices` is a list of values, or of [value, words]. */
export function menu(label, value, choices, take) {
  const pairs = choices.map((each) => (Array.isArray(each) ? each : [each, each]));
  if (!pairs.some(([each]) => each === value)) pairs.push([value, value]);
  const options = pairs.map(([each, words]) => h("option", { value: each, selected: each === value }, words));
  return h("select", { "aria-label": label, "data-key": label, onchange: ({ target }) => take(target.value) }, options);
}

export const choice = (label, ...rest) => h("label", {}, label, menu(label, ...rest));

export const tick = (label, isOn, take) =>
  h("label.tick", {}, h("input", { type: "checkbox", checked: Boolean(isOn), "data-key": label, onchange: ({ target }) => take(target.checked) }), label);

export const chip = (words, colour, isOn, onclick) =>
  h("button.chip", { "aria-pressed": String(isOn), "data-key": `chip ${words}`, onclick },
    colour && s("svg", { viewBox: "0 0 1 1", "aria-hidden": "true" }, s("rect", { width: 1, height: 1, fill: colour })), words);

export const row = (...children) => h("div.row", {}, children);

/** Replaces those of an element's children whose markup differs. So a handler may hold on only to what that shows. */
export function refill(parent, children) {
  const active = parent.contains(document.activeElement) ? document.activeElement : null;
  const old = new Map([...parent.children].map((child) => [child.markup, child]));
  const wanted = children.flat().filter(Boolean).map((child) => old.get((child.markup = child.outerHTML)) ?? child);
  isReplacing = true;
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, index) => parent.children[index] === child || parent.insertBefore(child, parent.children[index] ?? null));
  isReplacing = false;
  const find = (key) => [...parent.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
  if (parent === $("panel") && view.focus) {
    parent.scrollTop = 0;
    find(view.focus)?.focus();
    view.focus = null;
  } else if (active && !active.isConnected) {
    const heir = find(active.dataset.key);
    heir?.focus({ preventScroll: true });
    if (heir && active.matches("input") && active.value !== active.defaultValue) heir.value = active.value;
    else if (heir?.matches("input:not([type])")) heir.select();
  }
}
