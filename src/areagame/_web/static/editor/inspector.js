// The part of the panel that is about the chosen place or line, or the tool in hand.

import { h } from "../dom.js";
import { goTo, joining } from "./areas.js";
import { colourOf, STROKES } from "./colours.js";
import { button, chip, choice, menu, note, number, row, section, text, tick } from "./fields.js";
import { isBending } from "./fitting.js";
import { area, join, lineKinds, lineOf, linesAt, place, remove, rename, reshape, set, setAside, setName, strokeOf, used, USUAL_KINDS } from "./places.js";
import { change, draft, show, view } from "./store.js";

const TERRAINS = ["clear", "woods", "town", "hill", "rough", "marsh", "fields", "mountain", "beach", "water"];
const kindsOfLine = () => [...Object.keys(lineKinds()), ["none", "not joined"]];
const slug = (words) => words.toLowerCase().replace(/\s+/g, "-");

function neighbours(id) {
  const all = linesAt(id).map(({ ends, kind }) => [area(ends.find((end) => end !== id)), kind]);
  const rows = all.map(([other, kind]) =>
    h("div.pair", { "data-to": other.id }, button(other.name, () => goTo(other.key), ".link"), menu(`Line to ${other.name}`, kind, kindsOfLine(), (to) => join(id, other.id, to))));
  return section("", h("h3", { "data-of": id }, "Neighbours"), rows.length ? rows : note("None yet. Draw it up to another's border, or use Join."));
}

function outlineButtons({ rings, holes }) {
  const now = () => place(view.chosen);
  return [
    button(rings.length ? "Add a part" : "Give it an outline", () => show({ tool: "outline", adding: "part" })),
    rings.length > 0 && button("Cut a hole", () => show({ tool: "outline", adding: "hole" })),
    rings.length > 1 && button("Drop the last part", () => reshape(now(), now().rings.slice(0, -1), now().holes)),
    holes.length > 0 && button("Fill the last hole", () => reshape(now(), now().rings, now().holes.slice(0, -1))),
  ];
}

function placeSections(chosen) {
  const { key, group, id, data, rings } = chosen;
  const now = () => place(key) ?? place(view.chosen); // its id may have followed its name
  const setter = (field, usual = "") => (value) => set(now(), { [field]: value === usual ? null : value });
  const isArea = group === "areas";
  return [
    section(
      chosen.name,
      text("Name", data.name, (name) => setName(now(), name), { placeholder: "type, then Enter" }),
      text("Id", id, (to) => rename(now(), to), { title: "How rules and other files name it" }),
      group === "regions" && choice("Kind", data.kind, ["water", "land", "building", "cover", "open"], setter("kind")),
      isArea && [
        text("Terrain", data.terrain, setter("terrain"), { choices: [...used("terrain"), ...TERRAINS] }),
        text("Zone", data.zone, setter("zone"), { choices: used("zone") }),
        !rings.length && choice("Shape", data.shape ?? "circle", ["circle", "square", "triangle", "hexagon"], setter("shape", "circle")),
        tick("No route passes through it", data.through === false, (isOn) => setter("through", true)(!isOn)),
      ],
      group !== "regions" && tick("Off the map, as a track or box is", data.isolated, (isOn) => setAside(now(), isOn)),
      row(isArea && outlineButtons(chosen), button("Delete", () => remove(now()), ".danger")),
    ),
    isArea && neighbours(id),
  ];
}

function lineSection({ ends, kind, isBorder }) {
  return section(
    ends.map((end) => area(end).name).join(" – "),
    choice(isBorder ? "Border" : "Line", kind, kindsOfLine(), (to) => join(...ends, to)),
    h("p.aside", { "data-ends": ends.join() }, isBorder ? "Their outlines make them neighbours." : "They share no border."),
  );
}

function joinSection() {
  const name = joining();
  const stated = () => lineKinds()[name];
  const restate = (fields) => change({ "line-kinds": { [name]: { ...stated(), ...fields } } });
  const take = (line) => show({ brush: { ...view.brush, line } });
  const create = (words) => {
    if (!words) return;
    if (!Object.hasOwn(lineKinds(), slug(words)) && slug(words) !== "none") change({ "line-kinds": { [slug(words)]: USUAL_KINDS[slug(words)] ?? { cost: 1 } } });
    take(slug(words));
  };
  return section(
    "Kind of line or border",
    row([...Object.keys(lineKinds()), "none"].map((each) => chip(each === "none" ? "not joined" : each, STROKES[strokeOf(each)].color, each === name, () => take(each)))),
    stated() && [
      number("Cost to move", stated().cost, (cost) => restate({ cost }), { min: 1, step: 1, placeholder: "nobody can" }),
      choice("Drawn as", strokeOf(name), Object.keys(STROKES).slice(0, -1), (drawn) => restate({ drawn })),
      tick("Fire reaches along it", stated().fire ?? true, (isOn) => restate({ fire: isOn ? null : false })),
    ],
    text("Another kind", "", create, { placeholder: "such as railway" }),
  );
}

function paintSection() {
  const { field = "terrain", value = "" } = view.brush;
  const take = (more) => show({ brush: { ...view.brush, ...more } });
  const words = [...new Set([...used(field).map(String), ...(field === "terrain" ? TERRAINS : []), value])].filter(Boolean).sort();
  const what = choice("With", field, [["terrain", "a terrain"], ["zone", "a zone"], ["isolated", "on or off the map"]], (field) => take({ field, value: "" }));
  if (field === "isolated") return section("Paint areas", what, note("A click takes a track, a box or a slot off the map, or puts it back."));
  return section(
    "Paint areas",
    what,
    row(words.map((each) => chip(each, colourOf(each), each === value, () => take({ value: each }))), chip(`no ${field}`, null, !value, () => take({ value: "" }))),
    text(`Another ${field}`, "", (value) => take({ value })),
  );
}

function pinSection() {
  return section(
    "Line the map up",
    note("The first place that you drag takes the whole map along. Choose one far from it next, which sets the size."),
    tick("Turn and bend the map", isBending(), (bends) => show({ bends })),
    note(isBending() ? "Each further place pulls its neighbours with it, and those that you have pinned stay put." : "Only the picture's place and size change."),
    view.pins.length > 0 && row(button(`Unpin all ${view.pins.length}`, () => show({ pins: [] }))),
  );
}

export function inspector() {
  if (view.tool === "join") return joinSection();
  if (view.tool === "paint") return paintSection();
  if (view.tool === "fit") return draft.board.areas && pinSection();
  if (place(view.chosen)) return placeSections(place(view.chosen));
  return view.line && lineOf(...view.line) && lineSection(lineOf(...view.line));
}
