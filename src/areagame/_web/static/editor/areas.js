// Places and lines on the chart, and what the mouse does to them.

import { $ } from "../dom.js";
import { chart, INERT, mark } from "./chart.js";
import { colourOf, STROKES } from "./colours.js";
import { pin } from "./fitting.js";
import { frame, fromChart, tidy, toChart } from "./frame.js";
import { add, borderKind, cornerFinder, join, lineKinds, lineOf, lines, place, places, reshape, set, setAside, strokeOf } from "./places.js";
import { draft, kind, show, view } from "./store.js";

const SNAPPING = { snappable: true, snapDistance: 12 };
const PEN = { color: "#1467c4", weight: 3 };

const pointAt = (latLng) => tidy(fromChart(latLng));

function ringsOf(layer) {
  const known = cornerFinder();
  return layer.getLatLngs().map((ring) => ring.map((at) => known(fromChart(at)) ?? pointAt(at)));
}

export const joining = () => view.brush.line ?? Object.keys(draft.board["line-kinds"] ?? {}).find((name) => name !== "guessed") ?? "open";

function clicked(key, { shiftKey }) {
  const target = place(key);
  if (view.tool === "select") show({ chosen: key, line: null });
  if (view.tool === "fit") show({ pins: view.pins.includes(target.id) ? view.pins.filter((id) => id !== target.id) : [...view.pins, target.id] });
  if (view.tool === "paint" && view.brush.field === "isolated") setAside(target, !target.data.isolated);
  else if (view.tool === "paint") set(target, { [view.brush.field ?? "terrain"]: view.brush.value || null });
  if (view.tool !== "join") return;
  const from = place(view.from);
  if (from && from.key !== key) {
    const line = lineOf(from.id, target.id);
    join(from.id, target.id, line?.kind === joining() && !line.isBorder ? "none" : joining());
  }
  show({ from: from && !shiftKey ? null : key, chosen: null, line: null });
}

let isAlone = false;
let isDown = false;
for (const name of ["pointerdown", "pointermove", "pointerup"]) {
  addEventListener(name, (event) => ([isAlone, isDown] = [event.altKey, event.buttons > 0]), true);
}

function editable(layer, key) {
  let from;
  const keep = (moved, to) => {
    const shaped = place(key);
    const rings = ringsOf(layer);
    reshape(shaped, rings.slice(0, shaped.rings.length), rings.slice(shaped.rings.length), isAlone ? null : moved, to);
  };
  layer.on("add", () => layer.pm.enable({ ...SNAPPING, removeLayerBelowMinVertexCount: false }));
  layer.on("pm:markerdragstart", ({ markerEvent }) => (from = fromChart(markerEvent.target.getLatLng())));
  layer.on("pm:markerdragend", ({ markerEvent }) => {
    const at = markerEvent.target.getLatLng();
    keep(from, cornerFinder()(fromChart(at)) ?? pointAt(at));
  });
  layer.on("pm:vertexadded", () => isDown || setTimeout(keep));
  layer.on("pm:vertexremoved", ({ marker }) => keep(fromChart(marker.getLatLng())));
}

function ground(key, rings, size, tint, { isChosen, isCutOff, isAside, isEdited, isBlank }) {
  const color = isChosen ? "#f2b01e" : isCutOff ? "#d21f1f" : "#2b2620";
  const fill = { fillColor: tint ?? (isCutOff ? color : "#fffdf6"), fillOpacity: (tint ? 0.3 : 0.12) + (isBlank ? 0.25 : 0) };
  const layer = L.polygon(rings, { pane: "grounds", color, weight: isChosen ? 4 : 2, dashArray: isAside ? "3 6" : null, ...fill, size });
  if (isEdited) editable(layer, key);
  return layer.on("click", (event) => {
    event.originalEvent.isTaken = true;
    clicked(key, event.originalEvent);
  });
}

function spot(key, at, [name, more], classes, tint, draggable) {
  const layer = mark(at, name, classes, { tint, more, draggable });
  layer.on("add", () => (layer.getElement().dataset.place = key));
  layer.on("click", ({ originalEvent }) => clicked(key, originalEvent));
  return layer.on("dragend", () => {
    const to = layer.getLatLng();
    const [x, y] = pointAt(to);
    layer.setLatLng(at); // until the board says otherwise
    if (view.tool === "fit") return pin(place(key).id, to);
    set(place(key), { x, y });
    show({ chosen: key, line: null });
  });
}

function link(ends, courses, stroke, isFaint, isChosen) {
  const seen = L.polyline(courses, { ...STROKES[stroke], ...(isFaint && { weight: 1.5, opacity: 0.55 }), interactive: false, ...INERT });
  const reach = L.polyline(courses, { weight: 12, color: "#f2c14e", opacity: Number(isChosen), className: "line", bubblingMouseEvents: false, ...INERT });
  return L.layerGroup([reach.on("click", () => show({ line: ends, chosen: null })), seen], INERT);
}

export function placeLayers() {
  const at = frame();
  const all = places();
  const cutOff = new Set(draft.cutOff);
  const layers = [];
  const field = view.tool === "paint" ? (view.brush.field ?? "terrain") : null;
  for (const { key, group, id, data, rings, holes, point, size, name } of all) {
    const word = field ? data[field] : data.terrain || data.kind || data.zone;
    const tint = data.isolated ? "#8d9598" : word ? colourOf(word) : null;
    const [isChosen, isCutOff] = [key === view.chosen || key === view.from, group !== "regions" && cutOff.has(id)];
    if (rings.length) {
      const looks = { isChosen, isCutOff, isAside: data.isolated, isEdited: isChosen && view.tool === "select", isBlank: !draft.picture };
      layers.push([ground, key, [...rings, ...holes].map((ring) => ring.map((corner) => toChart(corner, at))), size, tint, looks]);
    }
    const isPinned = view.tool === "fit" && view.pins.includes(id);
    const classes = [rings.length ? "middle" : data.shape, isChosen && "chosen", isCutOff && "cut-off", data.isolated && "aside", isPinned && "pinned"];
    const draggable = view.tool === "fit" ? group === "areas" : view.tool === "select" && group !== "regions";
    layers.push([spot, key, toChart(point, at), /^\d+\w?$/.test(id) && name !== id ? [id, name] : [name], classes, tint, draggable]);
  }
  const points = new Map(all.map(({ id, point }) => [id, toChart(point, at)]));
  for (const { ends, kind, isBorder, course } of lines().values()) {
    const isChosen = ends.every((end) => view.line?.includes(end));
    if (isBorder && ends.every((end) => draft.board.areas[end].isolated)) continue;
    const isPlain = isBorder && kind === borderKind();
    const isAlong = isBorder && !isPlain && course.length > 0;
    if (isAlong && !ends.some((end) => draft.board.areas[end].isolated)) layers.push([link, ends, course.map((part) => part.map((corner) => toChart(corner, at))), strokeOf(kind), false, isChosen]);
    if (view.links && kind !== "none") layers.push([link, ends, ends.map((end) => points.get(end)), isAlong ? "single" : strokeOf(kind), isPlain || isAlong, isChosen]);
  }
  return layers;
}

/** The smaller areas lie on top, where they can be clicked. */
export function stack(layers) {
  const grounds = layers.filter(({ options }) => options.pane === "grounds").sort((one, other) => other.options.size - one.options.size);
  grounds.forEach((layer) => layer.bringToFront());
}

/** Names are hidden where they would lie on each other. */
export function thinNames() {
  const points = places().map(({ point }) => chart.project(toChart(point)));
  const sample = points.filter((_, index) => index % Math.ceil(points.length / 40) === 0);
  const gaps = sample.map((one) => points.reduce((least, other) => Math.min(least, one.distanceTo(other) || Infinity), Infinity));
  const lengths = [...document.querySelectorAll(".place b")].map((label) => label.firstChild.length).sort((a, b) => a - b);
  const needed = 14 + 6 * lengths[lengths.length >> 1];
  $("chart").classList.toggle("tight", points.length > 12 && gaps.sort((a, b) => a - b)[gaps.length >> 1] < needed);
}

// Drawing

const pen = () => chart.pm.Draw.Polygon;
export const cornersDrawn = () => outlineSoFar().length;
export const outlineSoFar = () => (pen().enabled() ? pen()._layer.getLatLngs() : []);
export const takeBackCorner = () => pen()._removeLastVertex();
export const finishOutline = () => cornersDrawn() > 2 && pen()._finishShape();
export const dropOutline = () => chart.pm.disableDraw();

/** Clicks the corners again. */
export function resumeOutline(corners) {
  for (const corner of corners) for (const event of ["mousemove", "click"]) chart.fire(event, { latlng: L.latLng(corner), originalEvent: {} });
}

const band = L.polyline([], { ...PEN, dashArray: "5 6", interactive: false, ...INERT });

export function readyTools() {
  if (view.tool !== "outline") dropOutline();
  else if (!pen().enabled()) {
    chart.pm.enableDraw("Polygon", { ...SNAPPING, tooltips: false, finishOn: "dblclick", templineStyle: PEN, hintlineStyle: { ...PEN, dashArray: "5 6" } });
  }
  if (!place(view.from)) band.remove();
}

chart.on("pm:create", ({ layer }) => {
  const ring = ringsOf(layer)[0].filter((corner, index, all) => String(corner) !== String(all.at(index - 1)));
  layer.remove();
  const { adding } = view;
  const owner = adding && place(view.chosen);
  if (ring.length < 3) return setTimeout(show);
  if (!owner) return setTimeout(add, 0, ring); // the pen is put away first
  const [rings, holes] = adding === "hole" ? [owner.rings, [...owner.holes, ring]] : [[...owner.rings, ring], owner.holes];
  show({ tool: "select", adding: null });
  reshape(owner, rings, holes);
});

chart.on("click", ({ latlng, originalEvent }) => {
  if (view.tool === "point") add(pointAt(latlng));
  else if (view.tool !== "outline" && kind() !== "rows" && !originalEvent.isTaken) show({ chosen: null, line: null, from: null });
});

chart.on("mousemove", ({ latlng }) => {
  const from = view.tool === "join" && place(view.from);
  if (from) band.setLatLngs([toChart(from.point), latlng]).addTo(chart);
});

chart.on("zoomend", thinNames);

/** Chooses a place and brings it into sight. */
export function goTo(key) {
  chart.panInside(toChart(place(key).point), { padding: [120, 120], animate: false });
  show({ chosen: key, line: null, tool: "select" });
}
