// The question and its answers, as a list and as a hand of cards.

import { $, capital, fill, finder, h } from "./dom.js";
import { justAppeared } from "./haste.js";

const CLOSERS = ["pass", "done"];
const LONG_LIST = 12;

const signed = (value) => `${value > 0 ? "+" : "−"}${Math.abs(value)}`;

/** An option's words, with its exact chance and its modifiers. */
export function described({ title, note, chance, percent, of, modifiers }) {
  const exact = chance && `${percent} ${of}`.trim() + (chance.includes("/") && chance.length < 12 ? ` (${chance})` : "");
  const odds = [exact, ...modifiers.map(({ name, value }) => `${signed(value)} ${name}`)].filter(Boolean).join(", ");
  const words = h("span.words", {}, h("span.title", {}, title), note && h("small", {}, note), odds && h("small", {}, odds));
  return [words, percent && h("b.chance", { "aria-hidden": "true" }, percent)];
}

export function optionButton(table, option) {
  const point = () => table.map.pointAtOption(option);
  const leave = () => table.map.point();
  const onfocus = ({ target }) => target.matches(":focus-visible") && table.map.camera.follow(point());
  const onclick = (event) => table.act(event, "choose", { id: option.id });
  const listeners = { onclick, onpointerenter: point, onpointerleave: leave, onfocus, onblur: leave };
  return h("button.option", { "data-id": option.id, ...listeners }, described(option));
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
  fill($("closers"), buttons);
  justAppeared();
}

export function ask(table) {
  const { targets, state } = table;
  const { decision } = targets;
  const rule = h("button.rule", { onclick: () => table.records.rules(decision.rule) }, `Rule ${decision.rule}`);
  fill(
    $("question"),
    h("p.kicker", {}, table.roll ? "Your dice" : `${capital(decision.side)} to decide`, rule),
    h("h2", {}, decision.prompt),
    h("p.aside", { id: "advice" }, guidance(targets)),
  );
  if (table.roll) return table.roll.show();
  const listed = targets.listed;
  const items = listed.filter(({ id }) => !CLOSERS.includes(id)).map((option) => h("li", {}, optionButton(table, option)));
  const others = decision.options.length - listed.length;
  const orders = state.orders.suggested.map((order) => h("li", {}, orderButton(table, order)));
  const ordering = orders.length > 0 && [h("h3", {}, "Orders that spare you clicks"), h("ul", {}, orders)];
  const isLong = items.length > LONG_LIST;
  fill(
    $("answers"),
    isLong && ordering,
    isLong && finder(`Find among ${items.length} options`, items),
    h("ul", { id: "options", "aria-label": "Options" }, items),
    others > 0 && h("button.link", { onclick: () => table.select(null) }, `Show the other units' ${others} options`),
    !isLong && ordering,
  );
  $("answers").scrollTop = 0;
  const { petty } = state.orders;
  fill(
    $("closers"),
    listed.filter(({ id }) => CLOSERS.includes(id)).map((option) => optionButton(table, option)),
    decision.petty && petty &&
      h("button.link", { onclick: (event) => table.act(event, "give", { id: petty }) }, "Leave such petty decisions to the bot"),
  );
}

function guidance(targets) {
  const { places, victims, ready } = targets.marks();
  if (targets.actors.length && !targets.selected) return "Click a ringed unit to see what it can do.";
  const things = [
    ready.length > 0 && !targets.selected && "a ringed unit",
    targets.decision.anywhere ? "any point in reach" : places.length > 0 && "a marked place",
    victims.length > 0 && "a bracketed unit",
  ].filter(Boolean);
  if (things.length) return `Click ${things.join(" or ")}.`;
  return targets.decision.number === 1 ? "Help tells how to play, and Sheets has the game's records." : "";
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
    const cancel = h("button.link", { onclick: (event) => table.act(event, "cancel", { id }) }, "Cancel");
    const onpointerenter = () => table.map.point({ units, places: [place] });
    return h("li", { onpointerenter, onpointerleave: () => table.map.point() }, h("span", {}, label), cancel);
  };
  fill($("in-force"), table.state.orders.in_force.map(item));
}
