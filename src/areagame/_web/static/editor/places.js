// Areas, or a table's regions and landmarks, and the changes that are made to them. A key is "group/id".

import { toast } from "../dom.js";
import { boxOf, frame, rounded } from "./frame.js";
import { change, draft, kind, show, view } from "./store.js";

export const USUAL_KINDS = { open: { cost: 1 }, river: { cost: 2, drawn: "river" }, bridge: { cost: 1, drawn: "bridge" }, wall: { fire: false, drawn: "wall" } };
const WORDS = { areas: "area", regions: "region", landmarks: "landmark" };

const ringsIn = (given = []) => (typeof given[0]?.[0] === "number" ? [given] : given);
const alone = (rings) => (rings.length > 1 ? rings : (rings[0] ?? null));

/** A place, if there is one of that key. */
export function place(key) {
  const [, group, id] = /^(\w+)\/(.*)$/s.exec(key ?? "") ?? [];
  if (!Object.hasOwn(draft.board[group] ?? {}, id)) return null;
  const data = draft.board[group][id];
  const { x, y } = data;
  const box = Array.isArray(x) && [[x[0], y[0]], [x[1], y[0]], [x[1], y[1]], [x[0], y[1]]];
  const rings = ringsIn(data.outline ?? data.points ?? (box || []));
  const [left, bottom, right, top] = boxOf(rings.flat());
  const middle = draft.middles?.[id] ?? [(left + right) / 2, (bottom + top) / 2];
  const point = box ? middle : [x ?? middle[0], y ?? middle[1]];
  const size = rings.length ? (right - left) * (top - bottom) : 0;
  return { key, group, id, data, rings, holes: ringsIn(data.holes), point, size, name: data.name || id };
}

export const area = (id) => place(`areas/${id}`);
export const places = () => Object.keys(WORDS).flatMap((group) => Object.keys(draft.board[group] ?? {}).map((id) => place(`${group}/${id}`)));
export const used = (field) => [...new Set(places().map(({ data }) => data[field]).filter(Boolean))].sort();
export const set = ({ group, id }, fields) => change({ [group]: { [id]: fields } });

export function shapeOf({ group }, rings, holes) {
  return group === "regions" ? { points: rings[0], x: null, y: null } : { outline: alone(rings), holes: alone(holes) };
}

// Lines

const pairOf = (one, other) => JSON.stringify([one, other].sort());
export const lineKinds = () => ({ ...(draft.scenario && draft.board["line-kinds"] ? {} : USUAL_KINDS), ...draft.board["line-kinds"] });
export const borderKind = () => draft.board.border ?? "open";
export const strokeOf = (name) => (name === "none" ? name : ((lineKinds()[name] ?? USUAL_KINDS[name])?.drawn ?? "single"));

/** Each pair that shares a border or has a line, with the keys of `[board.lines]` that speak of it. */
export function lines() {
  const { areas = {}, lines: stated = {} } = draft.board;
  const found = new Map();
  const has = (...ends) => ends.every((end) => Object.hasOwn(areas, end));
  for (const [one, other, course] of draft.borders ?? []) {
    if (has(one, other)) found.set(pairOf(one, other), { ends: [one, other], kind: borderKind(), keys: [], course, isBorder: true });
  }
  for (const [key, kind] of Object.entries(stated)) {
    const ends = [...key.matchAll(/-/g)].map(({ index }) => [key.slice(0, index), key.slice(index + 1)]).find((split) => has(...split));
    if (!ends) continue;
    const known = found.get(pairOf(...ends));
    found.set(pairOf(...ends), { ...known, ends, kind, keys: [...(known?.keys ?? []), key] });
  }
  return found;
}

export const lineOf = (one, other) => lines().get(pairOf(one, other));
export const linesAt = (id) => [...lines().values()].filter(({ ends }) => ends.includes(id));
const without = (keys) => Object.fromEntries(keys.map((key) => [key, null]));

/** Nothing is written where the outlines say it already. */
export function join(one, other, kind) {
  const { keys = [], isBorder } = lineOf(one, other) ?? {};
  const isImplied = kind === (isBorder ? borderKind() : "none");
  change({ lines: { ...without(keys), [keys.at(-1) ?? `${one}-${other}`]: isImplied ? null : kind } });
}

/** A place that is off the map has no borders. It gets them back when it is on the map again. */
export function setAside(moved, isAside) {
  const borders = moved.group === "areas" ? linesAt(moved.id).filter(({ isBorder }) => isBorder) : [];
  const staysApart = (ends) => ends.some((end) => end !== moved.id && area(end).data.isolated);
  const changes = borders.map(({ ends, keys, kind }) =>
    isAside ? { ...without(keys), [keys.at(-1) ?? ends.join("-")]: "none" } : kind === "none" && !staysApart(ends) ? without(keys) : {});
  const lines = Object.assign({}, ...changes);
  change({ [moved.group]: { [moved.id]: { isolated: isAside || null } }, ...(Object.keys(lines).length && { lines }) });
}

// Coming and going

/** The places that were made since the last save. Nothing else can know their ids yet, so these follow their names. */
export const fresh = new Set();

function freeId(group, stem, first = 1) {
  const taken = new Set([...Object.keys(draft.board[group] ?? {}).map((id) => id.toLowerCase()), "source", "replace", "remove"]);
  for (let number = first; ; number++) {
    const id = number ? `${stem}-${number}` : stem;
    if (!taken.has(id)) return id;
    number ||= 1;
  }
}

export function add(shape) {
  const isOutline = Array.isArray(shape[0]);
  const group = kind() === "areas" ? "areas" : isOutline ? "regions" : "landmarks";
  const id = freeId(group, WORDS[group]);
  const { zone, kind: ground = "building" } = place(view.chosen)?.data ?? {};
  const fields = {
    areas: { ...(isOutline ? { outline: shape } : { x: shape[0], y: shape[1] }), ...(draft.scenario && zone && { zone }) },
    regions: { kind: ground, points: shape },
    landmarks: { x: shape[0], y: shape[1] },
  }[group];
  fresh.add(`${group}/${id}`);
  change({ [group]: { [id]: fields } }, isOutline && group === "areas" ? { trim: id } : {});
  show({ chosen: `${group}/${id}`, line: null, focus: "Name" });
}

const linesGoingWith = ({ group, id }) => (group === "areas" ? linesAt(id).filter(({ keys }) => keys.length) : []);

export function remove(gone) {
  const keys = linesGoingWith(gone).flatMap(({ keys }) => keys);
  change({ [gone.group]: { [gone.id]: null }, ...(keys.length && { lines: without(keys) }) });
  show({ chosen: null });
}

export function rename(old, id, fields = {}) {
  if (id === old.id) return set(old, fields);
  if (!id || place(`${old.group}/${id}`)) return toast(id ? `There is a place with the id "${id}" already.` : "A place needs an id.");
  const moved = linesGoingWith(old).map(({ ends, kind, keys }) => ({ ...without(keys), [ends.map((end) => (end === old.id ? id : end)).join("-")]: kind }));
  change({ [old.group]: { [id]: fields }, ...(moved.length && { lines: Object.assign({}, ...moved) }) }, { group: old.group, old: old.id, id });
  if (fresh.delete(old.key) && "name" in fields) fresh.add(`${old.group}/${id}`);
  if (view.chosen === old.key) show({ chosen: `${old.group}/${id}` });
}

export function setName(named, name) {
  const words = name.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 40);
  rename(named, fresh.has(named.key) && words && words !== named.id ? freeId(named.group, words, 0) : named.id, { name: name || null });
}

// Corners that areas share

function nearestOn([x, y], [fromX, fromY], [toX, toY]) {
  const [run, rise] = [toX - fromX, toY - fromY];
  const share = Math.max(0, Math.min(1, ((x - fromX) * run + (y - fromY) * rise) / (run * run + rise * rise || 1)));
  return [fromX + share * run, fromY + share * rise];
}

const isNear = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]) * frame().scale < 1.2;

/** A ring in which the point `from` of its edge has gone to `to`, or has gone altogether. */
function following(ring, from, to) {
  const corner = ring.findIndex((each) => isNear(each, from));
  if (corner >= 0) return to ? ring.with(corner, to) : ring.length > 3 ? ring.toSpliced(corner, 1) : ring;
  const edge = to ? ring.findIndex((each, index) => isNear(from, nearestOn(from, each, ring.at(index - 1)))) : -1;
  return edge < 0 ? ring : ring.toSpliced(edge, 0, to);
}

/** Gives a place new rings. The neighbours that had the corner `from` on their borders keep it in common. */
export function reshape(shaped, rings, holes, from, to) {
  const others = from && shaped.group === "areas" ? places().filter(({ id }) => id !== shaped.id) : [];
  const changes = others.flatMap((other) => {
    const [own, cut] = [other.rings, other.holes].map((each) => each.map((ring) => following(ring, from, to)));
    const isSame = [...own, ...cut].every((ring) => other.rings.includes(ring) || other.holes.includes(ring));
    return isSame ? [] : [[other.id, shapeOf(other, own, cut)]];
  });
  const followers = to || changes.length === 1 ? changes : []; // a corner of three areas stays with the other two
  change({ [shaped.group]: { ...Object.fromEntries(followers), [shaped.id]: shapeOf(shaped, rings, holes) } });
}

/** A corner that is all but on one of the map's is that one. */
export function cornerFinder() {
  const name = (point) => point.map((at) => rounded(at, 4)).join();
  const known = new Map(places().flatMap(({ rings, holes }) => [...rings, ...holes].flat()).map((corner) => [name(corner), corner]));
  return (point) => known.get(name(point));
}
