// Counters on a map that is seen from afar: each stack is drawn larger, as far as it has room.

const READABLE = 0.75; // pixels to a unit
const MOST = 2;
const HALF = 21; // of a counter
const SPARED = 10; // round the middle of another place, which must still take a click

/** How much larger counters should be at a zoom. It goes by steps, so that zooming seldom lays them out anew. */
export const growthAt = (zoom) => Math.min(Math.max(Math.floor((4 * READABLE) / zoom) / 4, 1), MOST);

function boxOf(counters) {
  const edges = (axis) => counters.flatMap(({ spot }) => [spot[axis] - HALF * spot[2], spot[axis] + HALF * spot[2]]);
  const spans = [0, 1].map((axis) => [Math.min(...edges(axis)), Math.max(...edges(axis))]);
  return { middle: spans.map(([low, high]) => (low + high) / 2), half: spans.map(([low, high]) => (high - low) / 2) };
}

/** The tokens, with each stack grown about its middle until it would touch another, or cover one of `places`. */
export function grown(tokens, places, growth) {
  if (growth === 1) return tokens;
  const counters = tokens.filter(({ unit, place }) => unit && place !== null);
  const stacked = [...new Set(counters.map(({ place }) => place))];
  const boxes = new Map(stacked.map((place) => [place, boxOf(counters.filter((each) => each.place === place))]));
  for (const [place, box] of boxes) {
    const gap = (point, axis) => Math.abs(point[axis] - box.middle[axis]);
    const toStack = ({ middle, half }) => Math.max(...[0, 1].map((axis) => gap(middle, axis) / (half[axis] + box.half[axis])));
    const toPlace = (at) => Math.max(...[0, 1].map((axis) => (gap(at, axis) - SPARED) / box.half[axis]));
    const others = (all) => [...all].filter(([id]) => id !== place).map(([, each]) => each);
    box.growth = Math.max(1, Math.min(growth, ...others(boxes).map(toStack), ...others(places).map(({ at }) => toPlace(at))));
  }
  const lowest = tokens.findIndex(({ unit }) => unit); // what lies under the counters is part of the ground
  return tokens.map((token, index) => {
    const box = index >= lowest && boxes.get(token.place);
    if (!box) return token;
    const [x, y] = box.middle.map((middle, axis) => middle + (token.spot[axis] - middle) * box.growth);
    return { ...token, spot: [x, y, token.spot[2] * box.growth] };
  });
}
