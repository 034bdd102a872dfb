// Making elements. Words always go in as text; only the server's own SVG, which it has escaped, goes in as markup.

export const $ = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

/** Replaces an element's children. Lists are spread, and what is empty or false is left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** An HTML element from a name such as "p.aside.wide". */
export function h(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = filled(document.createElement(tag), attributes, children);
  element.classList.add(...classes);
  return element;
}

export function s(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A small picture of a counter or a sample of the key. */
export function picture(markup, viewBox = "-24 -24 48 58") {
  const element = s("svg", { viewBox, class: "picture", "aria-hidden": "true" });
  element.innerHTML = markup;
  return element;
}

export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** Whether each typed word is somewhere in a text, whatever its case and accents. */
export function mentions(text, typed) {
  const bare = (words) => words.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return bare(typed).split(/\s+/).every((word) => bare(text).includes(word));
}

export const searchBox = (label, search) =>
  h("input.finder", { type: "search", placeholder: label, "aria-label": label, oninput: ({ target }) => search(target.value) });

/** A box that hides those of some elements that do not mention what is typed in it. */
export const finder = (label, items) =>
  searchBox(label, (typed) => items.forEach((item) => (item.hidden = !mentions(item.textContent, typed))));

const TOAST_MS = 9000;

export function toast(words) {
  const note = h("p", { onclick: () => note.remove() }, words);
  const earlier = [...$("toasts").children].filter((each) => each.textContent !== words);
  fill($("toasts"), earlier.slice(-2), note);
  setTimeout(() => note.remove(), TOAST_MS);
}

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
