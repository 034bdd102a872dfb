// The editor's page: its tools, its keys, and showing it all.

import { $, h, s } from "../dom.js";
import { cornersDrawn, dropOutline, finishOutline, outlineSoFar, placeLayers, readyTools, resumeOutline, stack, takeBackCorner, thinNames } from "./areas.js";
import { chart, lay, pictureBounds, pictureLayers } from "./chart.js";
import { refill } from "./fields.js";
import { handleLayers } from "./fitting.js";
import { hexField, toChart } from "./frame.js";
import { paintGrid } from "./hexes.js";
import { panel, usePicture } from "./panel.js";
import { fresh, join, lineOf, place, places, remove } from "./places.js";
import { ask, draft, isBusy, kind, show, start, view } from "./store.js";

const ICONS = {
  select: "M6 3v16l4.5-4 3 6 2.5-1.2-3-5.8H19z",
  outline: "M4 9l8-5 8 4-2 11-11 1z",
  point: "M12 6a6 6 0 1 0 .01 0M12 12h.01",
  join: "M5 16a3 3 0 1 0 .01 0M19 2a3 3 0 1 0 .01 0M7 17L17 7",
  paint: "M20 3l-9 9 2 2 8-10zM10 14c-4 0-2 5-7 6 6 2 9-1 9-4z",
  fit: "M12 2v6M12 16v6M2 12h6M16 12h6M12 6a6 6 0 1 0 .01 0",
  whole: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
};
const CLOSING = "Click the first corner again, or press Enter, to finish. Backspace takes a corner back.";
const RESHAPING = "Drag a corner to move it, or a faint one to add it; right-click removes one.";
/** For each kind of board, its tools: a name, a key and what to do with it. */
const TOOLS = {
  areas: {
    select: ["Select", "v", `Click an area or a link to change it, and drag a point to move it. ${RESHAPING} Neighbours follow, unless you hold Alt.`],
    outline: ["Area", "a", `Click round the area. Where it meets one that is drawn already, just click inside that: the border is shared for you. ${CLOSING}`],
    point: ["Point", "p", "Click to place a point, and type its name."],
    join: ["Join", "j", "Choose a kind, then click one place and another to join them, or to set the border between them. With Shift, the next line starts where this one ends. Joining two again parts them."],
    paint: ["Paint", "t", "Choose a terrain or a zone, and click the areas that have it."],
    fit: ["Line up", "l", "Drag a place to where it lies on the picture, and then another. Each is pinned there. A click pins a place that is right already, or unpins it."],
  },
  rows: {
    select: ["Pan", "v", "Drag to pan, and turn the wheel to zoom."],
    fit: ["Line up", "l", "Set the columns and rows as printed. Then drag the two blue rings to the centres of the top left and bottom right hexes."],
    paint: ["Paint", "t", "Choose a terrain, and click or drag over its hexes. The middle button or the arrow keys pan."],
  },
  width: {
    select: ["Select", "v", `Click a region or a landmark to change it. ${RESHAPING}`],
    outline: ["Region", "a", `Click round the region. ${CLOSING}`],
    point: ["Landmark", "p", "Click to place a landmark, and type its name."],
    fit: ["Line up", "l", "Drag the two blue rings to the table's corners on the picture."],
  },
};

const tools = () => Object.entries(TOOLS[kind()] ?? {}).filter(([tool]) => tool !== "fit" || draft.picture);
const take = (tool) => show({ tool, from: null, adding: null, ...(!["select", "outline", "point"].includes(tool) && { chosen: null, line: null }) });

function toolButton(tool, name, key, onclick, isOn) {
  const icon = s("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, s("path", { d: ICONS[tool] }));
  return h("button", { "aria-pressed": isOn, "data-key": tool, title: `Key: ${key.toUpperCase()}`, onclick }, icon, name);
}

const tableCorners = () => [toChart([0, 0]), toChart([draft.board.width, draft.board.depth])];

function tableEdge(corners) {
  return L.rectangle(corners, { color: "#1467c4", fill: false, interactive: false });
}

function showWhole() {
  const field = kind() === "rows" && hexField();
  const corners = [
    ...(pictureBounds() || []),
    ...(field ? [toChart(field.slice(0, 2)), toChart(field.slice(2))] : []),
    ...(kind() === "width" ? tableCorners() : []),
    ...places().flatMap(({ point, rings }) => [point, ...rings.flat()].map((each) => toChart(each))),
  ];
  chart.invalidateSize({ pan: false }).fitBounds(corners.length > 1 ? corners : [[0, 0], [800, 1200]], { padding: [28, 28], animate: false });
}

let framed;
let isPressing = false;
let timer;

function showControls() {
  timer = null;
  if (isPressing) return;
  const buttons = tools().map(([tool, [name, key]]) => toolButton(tool, name, key, () => take(tool), String(tool === view.tool)));
  refill($("tools"), [buttons, toolButton("whole", "See all", "0", showWhole)]);
  refill($("panel"), panel());
  document.body.ariaBusy = isBusy();
}

function render() {
  const earlier = !framed && JSON.parse(sessionStorage[`${draft.id} view`] ?? "null");
  if (!framed && draft.scenario && draft.picture && !draft.isSaved) view.tool = "fit";
  if (earlier) Object.assign(view, earlier.view);
  if (kind() && !tools().some(([tool]) => tool === view.tool) && !isBusy()) view.tool = "select";
  const isFitting = view.tool === "fit" && kind() !== "areas";
  stack(lay([...pictureLayers(), ...placeLayers(), ...(isFitting ? handleLayers(paintGrid) : []), ...(kind() === "width" ? [[tableEdge, tableCorners()]] : [])]));
  $("chart").dataset.tool = view.tool;
  $("hint").textContent = view.adding ? `Click round the ${view.adding}. ${CLOSING}` : (TOOLS[kind()]?.[view.tool]?.[2] ?? "");
  const subject = [kind(), draft.picture?.name].join();
  if (framed !== subject && !isBusy()) {
    framed = subject;
    showWhole();
    if (earlier) chart.setView(earlier.centre, earlier.zoom, { animate: false });
  }
  readyTools();
  if (earlier && framed && view.tool === "outline") resumeOutline(earlier.corners);
  paintGrid();
  thinNames();
  document.title = `${draft.isSaved ? "" : "• "}${draft.file} – map editor`;
  $("title").textContent = draft.scenario ? `${draft.file}: house rules for ${draft.scenario}` : draft.file;
  $("status").textContent = draft.lost || (draft.isSaved ? (kind() ? "Saved" : "") : "Changes are kept, but not yet in the file");
  $("status").classList.toggle("lost", Boolean(draft.lost));
  $("undo").disabled = !draft.canUndo;
  $("redo").disabled = !draft.canRedo;
  document.body.ariaBusy = true;
  timer ??= setTimeout(showControls); // by when the focus has gone where it was going
}

function save() {
  document.activeElement.blur();
  fresh.clear();
  ask("save");
}

const undo = () => (cornersDrawn() ? takeBackCorner() : ask("undo"));

function removeChosen() {
  if (cornersDrawn()) takeBackCorner();
  else if (view.tool !== "select") return;
  else if (place(view.chosen)) remove(place(view.chosen));
  else if (view.line && lineOf(...view.line)) join(...view.line, "none");
}

function escape() {
  if (!cornersDrawn() && !view.from) take("select");
  dropOutline();
  show({ from: null, chosen: null, line: null, adding: null });
}

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  const isTyping = event.target.matches("input:not([type=checkbox], [type=range]), select");
  const isFresh = isTyping && event.target.value === (event.target.defaultValue ?? event.target.value);
  const withControl = { s: save, ...((!isTyping || isFresh) && { z: event.shiftKey ? () => ask("redo") : undo, y: () => ask("redo") }) };
  const plain = { delete: removeChosen, backspace: removeChosen, escape, 0: showWhole, ...(cornersDrawn() && { enter: finishOutline }) };
  for (const [tool, [, letter]] of tools()) plain[letter] = () => take(tool);
  const act = event.ctrlKey || event.metaKey ? withControl[key] : !isTyping && !event.altKey && plain[key];
  if (!act) return;
  event.preventDefault();
  act();
});

// A control that is replaced between the press and the release would lose its click.
for (const id of ["panel", "tools"]) $(id).addEventListener("pointerdown", ({ target }) => (isPressing = !target.closest("select")));
for (const name of ["pointerup", "pointercancel"]) {
  addEventListener(name, () => {
    if (isPressing) timer ??= setTimeout(showControls);
    isPressing = false;
  });
}

// A reload goes on where the user was, even in the middle of an outline.
addEventListener("pagehide", () => {
  if (framed) sessionStorage[`${draft.id} view`] = JSON.stringify({ view, centre: chart.getCenter(), zoom: chart.getZoom(), corners: outlineSoFar() });
});

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  usePicture(event.dataTransfer.files[0]);
});
$("undo").addEventListener("click", undo);
$("redo").addEventListener("click", () => ask("redo"));
$("save").addEventListener("click", save);
new ResizeObserver(() => chart.invalidateSize({ pan: false })).observe($("chart"));
start(render);
