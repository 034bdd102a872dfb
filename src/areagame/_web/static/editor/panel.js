// The panel: what is wrong, the chosen thing, the hex grid and its terrain, and the map as a whole.

import { h, mentions, toast } from "../dom.js";
import { goTo } from "./areas.js";
import { chart } from "./chart.js";
import { colourOf } from "./colours.js";
import { button, chip, choice, note, number, row, section, text, tick } from "./fields.js";
import { frame, hexPoint, ROW, toChart } from "./frame.js";
import { groundTerrain, painting, terrains } from "./hexes.js";
import { inspector } from "./inspector.js";
import { borderKind, lineKinds, lines, place, places } from "./places.js";
import { ask, change, draft, kind, show, view } from "./store.js";

const MOST_LISTED = 10;
const MOST_BYTES = 64e6;
/** What a terrain starts as: its cost, and the rest. */
const TERRAINS = {
  woods: [2, { "blocks-sight": true }],
  town: [1, { "blocks-sight": true }],
  hill: [2, { "blocks-sight": true, high: true }],
  rough: [2],
  marsh: [3],
  road: [1],
  river: [3],
  water: [null],
  "off-map": [null],
};
const NUMBERINGS = {
  "A1, B1": { columns: { letters: "AA-AB" }, rows: {} },
  "0101, 0201": { columns: { digits: 2 }, rows: { digits: 2 } },
  "A1, A2": { pattern: "{row}{column}", columns: {}, rows: { letters: "AA-AB" } },
};

export function usePicture(file) {
  if (file?.size > MOST_BYTES) toast(`${file.name}: it is larger than ${MOST_BYTES / 1e6} MB, the limit for an image.`);
  else if (file) ask("picture", { file, query: { name: file.name } });
}

function pictureControls() {
  const chooser = h("input", { type: "file", accept: ".png,.jpg,.jpeg,.webp", hidden: true, onchange: ({ target }) => usePicture(target.files[0]) });
  const { image } = draft.board;
  const fade = h("input", { type: "range", min: 0, max: 0.9, step: 0.05, oninput: ({ target }) => show({ fade: Number(target.value) }) });
  fade.value = view.fade;
  return [
    note(draft.picture ? `${image?.file}, ${draft.picture.size.join(" by ")} pixels` : "A scan or photograph of the map can lie under it."),
    row(chooser, button(image ? "Another picture" : "Choose a picture", () => chooser.click()), image && button("No picture", () => change({ image: null }))),
    draft.picture && kind() && [
      h("label", {}, "Fade it here", fade),
      tick("Show borders over it in play", image?.overlay ?? true, (isOn) => change({ image: { overlay: isOn ? null : false } })),
    ],
  ];
}

function beginning() {
  const tallness = () => (draft.picture ? draft.picture.size[1] / draft.picture.size[0] : 2 / 3);
  const option = (title, words, board, tool) =>
    h("button.choice", { onclick: () => (change(board()), show({ tool: tool === "fit" && !draft.picture ? "paint" : tool })) }, h("b", {}, title), h("small", {}, words));
  const hexes = () => ({ rows: Math.min(200, Math.max(2, Math.floor(16 * ROW * tallness()))), columns: 16, top: "flat" });
  return [
    section(
      "What kind of map is it?",
      option("Areas", "Regions with borders.", () => ({ areas: {} }), "outline"),
      option("Point to point", "Places joined by lines. It may have regions too.", () => ({ areas: {} }), "point"),
      option("Hexes", "A grid, with terrain in each hex.", hexes, "fit"),
      option("A measured table", "Miniatures, moved by the inch.", () => ({ width: 72, depth: Math.ceil(72 * tallness()) }), "outline"),
    ),
    section("Picture", pictureControls()),
  ];
}

function gridSection() {
  const { rows, columns, top = "pointy", trimmed, numbering = NUMBERINGS["A1, B1"] } = draft.board;
  const line = top === "flat" ? "column" : "row";
  const count = { min: 1, max: 200, step: 1 };
  const style = numbering.pattern?.startsWith("{row}") ? "A1, A2" : (numbering.columns?.letters ?? (numbering.columns ? "no" : "AA-AB")) === "no" ? "0101, 0201" : "A1, B1";
  const restyle = (name) => {
    const { pattern = null, columns, rows } = NUMBERINGS[name];
    change({ numbering: { pattern, columns: { letters: null, digits: null, ...columns }, rows: { letters: null, digits: null, ...rows } } });
  };
  const first = (axis) => (first) => change({ numbering: { [axis]: { ...(numbering[axis] ?? NUMBERINGS["A1, B1"][axis]), first } } });
  return section(
    "The grid",
    choice("Hexes have", top, [["flat", "flat tops"], ["pointy", "pointed tops"]], (top) => change({ top })),
    number("Columns", columns, (to) => change({ columns: to ?? columns }), count),
    number("Rows", rows, (to) => change({ rows: to ?? rows }), count),
    tick(`The first ${line} is shifted ${top === "flat" ? "down" : "right"}`, draft.board["first-shifted"], (isOn) => change({ "first-shifted": isOn || null })),
    tick(`Shifted ${line}s are one hex shorter`, trimmed, (isOn) => change({ trimmed: isOn || null })),
    choice("Top row reads", style, Object.keys(NUMBERINGS), restyle),
    number("First column", numbering.columns?.first ?? 1, first("columns"), { step: 1 }),
    number("First row", numbering.rows?.first ?? 1, first("rows"), { step: 1 }),
  );
}

function terrainSection() {
  const name = painting();
  const costs = (terrain) => terrains()[terrain].costs ?? { foot: 1 };
  const movers = [...new Set(Object.keys(terrains()).flatMap((each) => Object.keys(costs(each))))];
  const take = (terrain) => show({ brush: { ...view.brush, terrain } });
  const state = (terrain, fields) => change({ terrains: { ...(!draft.board.terrains && terrains()), [terrain]: fields } });
  const create = (words) => {
    const terrain = words.toLowerCase().replace(/\s+/g, "-");
    if (!terrain) return;
    const [cost, more] = Object.hasOwn(TERRAINS, terrain) ? TERRAINS[terrain] : [1];
    if (!Object.hasOwn(terrains(), terrain)) state(terrain, { costs: Object.fromEntries(cost ? movers.map((mover) => [mover, cost]) : []), ...more });
    take(terrain);
  };
  const offered = Object.keys(TERRAINS).filter((each) => !(each in terrains()));
  return section(
    "Terrain",
    row(Object.keys(terrains()).map((each) => chip(each, colourOf(each), each === name, () => take(each)))),
    movers.map((mover) =>
      number(`Cost for ${mover}`, costs(name)[mover], (cost) => state(name, { costs: { ...costs(name), [mover]: cost } }), { min: 1, step: 1, placeholder: "cannot enter" })),
    tick("It blocks sight", terrains()[name]["blocks-sight"], (isOn) => state(name, { "blocks-sight": isOn || null })),
    note(name === groundTerrain() ? "Every hex that is not painted is this." : `Paint with ${groundTerrain()} to rub it out.`),
    h("h3", {}, "Add a terrain"),
    row(offered.map((each) => chip(each, colourOf(each), false, () => create(each)))),
    text("Another", "", create, { placeholder: "its name" }),
  );
}

function checkSection() {
  const { cutOff, hexes } = draft;
  const visit = (id) => {
    const hex = hexes?.find((each) => each[2] === id);
    if (kind() === "rows") chart.panTo(toChart(hexPoint(...hex)), { animate: false });
    else goTo((place(`areas/${id}`) ?? place(`landmarks/${id}`)).key);
  };
  const nameOf = (id) => (place(`areas/${id}`) ?? place(`landmarks/${id}`))?.name ?? id;
  const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
  const joined = [...lines().values()].filter((line) => line.kind !== "none").length;
  const find = (typed) => {
    const found = places().find(({ id, name }) => id === typed || name === typed) ?? places().find(({ id, name }) => mentions(`${id} ${name}`, typed));
    if (typed) found ? goTo(found.key) : toast(`No place is called "${typed}".`);
  };
  return section(
    { areas: `${counted(places().length, "area")}, ${counted(joined, "link")}`, rows: counted(hexes?.length ?? 0, "hex", "hexes"), width: counted(places().length, "place") }[kind()],
    cutOff.length
      ? h("div.problem", { id: "cut-off" }, h("b", {}, `${cutOff.length} cut off from the rest`),
          row(cutOff.slice(0, MOST_LISTED).map((id) => chip(nameOf(id), null, false, () => visit(id))), cutOff.length > MOST_LISTED && "…"))
      : h("p.good", {}, "Nothing is cut off."),
    kind() === "areas" && cutOff.length > 1 && row(button("Guess their lines", () => ask("guess"))),
    places().length > MOST_LISTED && text("Find a place", "", find, { placeholder: "name or id" }),
    kind() === "areas" && tick("Show links to neighbours", view.links, (links) => show({ links })),
  );
}

function mapSection() {
  const { width, depth } = draft.board;
  const gap = draft.board["border-gap"];
  return section(
    "Map",
    pictureControls(),
    kind() === "width" && [number("Inches wide", width, (to) => change({ width: to ?? width })), number("Inches deep", depth, (to) => change({ depth: to ?? depth }))],
    kind() === "areas" && places().some(({ rings }) => rings.length) && [
      choice("Borders are", borderKind(), [...Object.keys(lineKinds()), ["none", "only for show"]], (border) => change({ border })),
      number("Widest gap", gap, (to) => change({ "border-gap": to }), { min: 0, placeholder: Number((18 / (draft.board.image ? frame().scale : 1)).toPrecision(3)), title: "Outlines this far apart still share a border" }),
    ],
  );
}

export function panel() {
  const problems = draft.problems.length > 0 && section("", draft.problems.map((words) => h("p.problem", {}, words)));
  if (!kind()) return [problems, ...beginning()];
  const tool = kind() !== "rows" ? inspector() : view.tool === "paint" ? terrainSection() : gridSection();
  const inBrowser = `Or run areagame serve, choose the game, and add ${draft.file}${draft.picture ? " and its picture" : ""} to Your files.`;
  const next = section("Play on it", note(draft.isSaved ? "In a terminal:" : "Save, and then in a terminal:"), h("code", {}, draft.next), draft.scenario && note(inBrowser));
  return [problems, tool, checkSection(), mapSection(), next];
}
