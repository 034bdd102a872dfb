// The question and its answers, as a list and as a hand of cards.

import { $, capital, fill, finder, h, toast } from "./dom.js";
import { justAppeared } from "./haste.js";
import { note } from "./notes.js";
import { glossed, termsIn } from "./terms.js";

const CLOSERS = ["pass", "done"];
const LONG_LIST = 12;

const HELPFUL_SIGN = { low: -1, high: 1 };

function modifier({ name, value }, goodRolls) {
  const effect = Math.sign(value) * (HELPFUL_SIGN[goodRolls] ?? 0);
  return `${value > 0 ? "+" : "−"}${Math.abs(value)} ${name}${effect > 0 ? " (helps)" : effect < 0 ? " (hinders)" : ""}`;
}

/** An option's words, with its exact chance and its modifiers. */
export function described({ title, note, chance, percent, of, modifiers }, { good_rolls }) {
  const exact = chance && `${percent} ${of}`.trim() + (chance.includes("/") && chance.length < 12 ? ` (${chance})` : "");
  const odds = [exact, ...modifiers.map((each) => modifier(each, good_rolls))].filter(Boolean).join(", ");
  const words = h("span.words", {}, h("span.title", {}, glossed(title, true)), [note, odds].map((text) => text && h("small", {}, glossed(text, true))));
  return [words, percent && h("b.chance", { "aria-hidden": "true" }, percent)];
}

export function optionButton(table, option) {
  const point = () => table.map.pointAtOption(option);
  const leave = () => table.map.point();
  const onfocus = ({ target }) => target.matches(":focus-visible") && table.map.camera.follow(point());
  const onclick = (event) => table.act(event, "choose", { id: option.id });
  const listeners = { onclick, onpointerenter: point, onpointerleave: leave, onfocus, onblur: leave };
  return h("button.option", { "data-id": option.id, ...listeners }, described(option, table.board));
}

export function orderButton(table, { id, label, units, place }) {
  const onpointerenter = () => table.map.point({ units, places: [place] });
  const listeners = { onclick: (event) => table.act(event, "give", { id }), onpointerleave: () => table.map.point() };
  return h("button.option.order", { "data-order": id, onpointerenter, ...listeners }, h("span.words", {}, label));
}

/** Puts a message and some buttons where the question would be. */
export function announce(kicker, words, ...buttons) {
  fill($("question"), h("p.kicker", {}, kicker), h("h2", {}, words));
  fill($("answers"));
  fill($("suggested"));
  fill($("closers"), buttons);
  justAppeared();
}

export function ask(table) {
  const { targets, state } = table;
  const { decision } = targets;
  const [prompt, ...stakes] = decision.prompt.split("\n");
  const isDraw = decision.side === "dice" && !table.roll;
  const rule = h("button.rule", { onclick: () => table.records.rules(decision.rule) }, `Rule ${decision.rule}`);
  fill(
    $("question"),
    h("p.kicker", {}, table.roll ? "Your dice" : isDraw ? "Your draw" : `${capital(decision.side)} to decide`, rule),
    h("h2", {}, glossed(prompt)),
    stakes.map((line) => h("p.stakes", {}, glossed(line))),
    h("p.aside", { id: "advice" }, guidance(targets)),
  );
  fill($("suggested"));
  if (table.roll) return table.roll.show();
  const listed = targets.listed;
  const items = listed.filter(({ id }) => !CLOSERS.includes(id)).map((option) => h("li", {}, optionButton(table, option)));
  const others = decision.options.length - listed.length;
  const orders = state.orders.suggested.map((order) => h("li", {}, orderButton(table, order)));
  const terms = termsIn(listed.map(({ label, odds }) => `${label} ${odds}`).join("\n")).map(([term]) => term);
  const known = terms.filter((term) => table.board.glossary.some(([name]) => name === term));
  const isLong = items.length > LONG_LIST;
  fill(
    $("answers"),
    note(table),
    isLong && finder(`Find among ${items.length} options`, items),
    h("ul", { id: "options", class: isDraw && "draws", "aria-label": "Options" }, items),
    others > 0 && h("button.link", { onclick: () => table.select(null) }, `Show the other units' ${others} options`),
    known.length > 0 && h("p.aside.terms", {}, "Terms: ", glossed(known.join(", "))),
  );
  const heading = `${counted(orders.length, "order")} to spare you clicks`;
  fill($("suggested"), orders.length > 0 && [h("h3", {}, heading), h("ul", {}, orders)]).scrollTop = 0;
  $("answers").scrollTop = 0;
  const { petty } = state.orders;
  fill(
    $("closers"),
    decision.anywhere && pointForm(table),
    listed.filter(({ id }) => CLOSERS.includes(id)).map((option) => optionButton(table, option)),
    decision.petty && petty &&
      h("button.link", { onclick: (event) => table.act(event, "give", { id: petty }) }, "Leave such petty decisions to the bot"),
  );
  numberOptions();
  countUnseen();
}

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Any point of a measured table, by keyboard. */
function pointForm(table) {
  const box = h("input", { id: "point", placeholder: "x,y", autocomplete: "off", size: 9 });
  const go = (event) => {
    event.preventDefault();
    const [, x, y] = box.value.match(/^\s*\(?\s*(-?[\d.]+)\s*[,\s]\s*(-?[\d.]+)\s*\)?\s*$/) ?? [];
    if (x) table.act(event, "choose", { id: `${x},${y}` });
    else toast("Type a point as two numbers, such as 12.5,30.");
  };
  return h("form.point", {}, h("label", {}, "Or type a point (P) ", box), h("button", { onclick: go }, "Go"));
}

/** Gives the keys 1 to 9 to the first options that the search box has left. */
function numberOptions() {
  const options = [...$("ask").querySelectorAll("#options:not(.faces, .draws) .option, #closers [data-id]")];
  for (const option of options) option.ariaKeyShortcuts = null;
  const left = options.filter((option) => !option.closest("[hidden]"));
  left.slice(0, 9).forEach((option, index) => (option.ariaKeyShortcuts = index + 1));
}

const PANES = { answers: "option", suggested: "order" };

function countUnseen() {
  for (const [id, noun] of Object.entries(PANES)) {
    const { bottom } = $(id).getBoundingClientRect();
    const room = $(`more-${id}`).offsetHeight;
    const below = (edge) => [...$(id).querySelectorAll(".option")].filter((each) => each.getBoundingClientRect().bottom > edge + 6);
    const isAtTop = $(id).scrollTop === 0;
    const count = isAtTop && !below(bottom + room).length ? 0 : below(bottom).length;
    $(`more-${id}`).hidden = isAtTop && !count;
    $(`more-${id}`).textContent = count ? `↓ ${counted(count, `more ${noun}`)}` : "↑ Back to the first";
  }
}

/** Keeps the numbers on the options, and the counts of what lies below the fold, true. */
export function watchLists() {
  const sizes = new ResizeObserver(() => requestAnimationFrame(countUnseen));
  for (const id of Object.keys(PANES)) {
    const pane = $(id);
    sizes.observe(pane);
    pane.onscroll = countUnseen;
    $(`more-${id}`).onclick = ({ target }) => (pane.scrollTop = target.textContent.startsWith("↓") ? pane.scrollTop + 0.85 * pane.clientHeight : 0);
  }
  $("answers").oninput = () => [numberOptions(), countUnseen()];
}

function guidance(targets) {
  const click = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";
  const { places, victims, ready } = targets.marks();
  if (targets.actors.length && !targets.selected) return `${click} a ringed unit to see what it can do.`;
  const things = [
    ready.length > 0 && !targets.selected && "a ringed unit",
    targets.decision.anywhere ? "any point in reach" : places.length > 0 && "a marked place",
    victims.length > 0 && "a bracketed unit",
  ].filter(Boolean);
  if (things.length) return `${click} ${things.join(" or ")}.`;
  return targets.decision.number === 1 ? "Briefing tells what you are to do, and Help how to do it." : "";
}

/** The hands among the sheets. A card whose option is not on offer lies still. */
export function showHand(table) {
  const options = table.targets?.decision.options ?? [];
  const card = ([id, title, ...text]) => {
    const isPlayable = options.some((option) => option.id === id);
    const onclick = (event) => isPlayable && table.act(event, "choose", { id });
    const attributes = { "aria-disabled": `${!isPlayable}`, "data-id": id, title: text.join(" "), onclick };
    return h("button.card", attributes, h("strong", {}, title), h("span", {}, text.join(" ")));
  };
  const hands = table.state.sheets.filter((sheet) => sheet.cards && sheet.rows.length && !sheet.on_request);
  fill($("hand"), hands.map(({ title, rows }) => [h("h2", {}, title), rows.map(card)]));
}

export function showOrdersInForce(table) {
  const item = ({ id, label, units, place }) => {
    const cancel = h("button.link", { onclick: (event) => table.cancel(event, id) }, "Cancel");
    const onpointerenter = () => table.map.point({ units, places: [place] });
    return h("li", { onpointerenter, onpointerleave: () => table.map.point() }, h("span", {}, label), cancel);
  };
  fill($("in-force"), table.state.orders.in_force.map(item));
}
