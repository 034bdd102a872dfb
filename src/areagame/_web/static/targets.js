// What each option of a decision is on the map, and so what a click there means.

const MARKER_REACH = 40;

const distinct = (items) => [...new Set(items)];

export class Targets {
  #map;
  #aims;
  /** The units with somewhere to go or something to hit. Where there are several, one is picked first. */
  actors;
  selected;

  constructor(decision, map) {
    this.decision = decision;
    this.#map = map;
    this.#aims = new Map(decision.options.map((option) => [option, this.#aim(option)]));
    const outward = decision.options.filter((option) => this.#aims.get(option) && !this.#aims.get(option).own);
    this.actors = distinct(outward.map((option) => option.unit).filter((unit) => map.units.has(unit)));
    this.select(null);
  }

  #aim({ unit, places, target }) {
    const [actor, place] = [this.#map.units.get(unit), places.at(-1)];
    if (this.#map.units.has(target)) return { unit: target, own: target === unit };
    if (this.#map.has(place) && place !== actor?.place) return { place };
    return actor ? { unit, own: true } : null;
  }

  select(unit) {
    const usual = this.actors.length === 1 ? this.actors[0] : this.decision.unit;
    this.selected = [unit, usual].find((each) => this.actors.includes(each)) ?? null;
  }

  /** The unit that the decision is now about. */
  get focus() {
    return [this.selected, this.decision.unit].find((unit) => this.#map.units.has(unit)) ?? null;
  }

  /** The options to list: once a unit is picked, not the other units'. */
  get listed() {
    const isOthers = ({ unit }) => unit !== this.selected && this.actors.includes(unit);
    return this.decision.options.filter((option) => !(this.selected && isOthers(option)));
  }

  /** The options that one click would reach, each with its aim. */
  get #live() {
    const isLive = ([{ unit }, aim]) =>
      aim && (!this.actors.includes(unit) || unit === this.selected || (!this.selected && aim.unit && !aim.own));
    return [...this.#aims].filter(isLive);
  }

  marks() {
    const live = this.#live;
    const ready = distinct([...this.actors, ...live.filter(([, aim]) => aim.own).map(([, aim]) => aim.unit)]);
    const groups = new Map();
    for (const [option, aim] of live.filter(([, aim]) => !aim.own || aim.unit !== this.focus)) {
      const key = JSON.stringify(aim);
      groups.set(key, [aim, distinct([...(groups.get(key)?.[1] ?? []), option.percent])]);
    }
    return {
      places: distinct(live.map(([, aim]) => aim.place).filter(Boolean)),
      victims: distinct(live.filter(([, aim]) => aim.unit && !aim.own).map(([, aim]) => aim.unit)),
      ready: ready.filter((unit) => unit !== this.focus),
      focus: this.focus,
      chances: [...groups.values()].filter(([, all]) => all.length === 1 && all[0]).map(([aim, [words]]) => [aim, words]),
    };
  }

  /** Where the camera should look. */
  points() {
    const { places, victims, ready, focus } = this.marks();
    const units = [focus, ...victims, ...(this.selected ? [] : ready)];
    const things = [...places.map((place) => ({ place })), ...units.map((unit) => ({ unit }))];
    return things.map((thing) => this.#map.where(thing)).filter(Boolean);
  }

  /** The options at a unit or a place. A click on a counter also reaches the place under it. */
  at({ unit, place, dots }) {
    const live = this.#live;
    const onUnit = live.filter(([, aim]) => unit && aim.unit === unit);
    const onPlace = live.filter(([, aim]) => (place && aim.place === place) || dots.includes(aim.place));
    const beside = unit || onPlace.length ? [] : live.filter(([, aim]) => place && this.#placeOf(aim) === place);
    return [...onUnit, ...onPlace, ...beside].map(([option]) => option);
  }

  /** What a click on a marker may mean: what the unit in focus can do where it stands, or at a place under the marker. */
  around({ spot: [x, y] }) {
    const isUnder = ([atX, atY]) => Math.hypot(atX - x, atY - y) < MARKER_REACH;
    const fits = (aim) => (aim.own && aim.unit === this.focus) || (aim.place && isUnder(this.#map.where(aim)));
    return this.#live.filter(([, aim]) => fits(aim)).map(([option]) => option);
  }

  #placeOf(aim) {
    return aim.unit === this.focus ? null : this.#map.units.get(aim.unit)?.place;
  }

  canSelect(unit) {
    return unit !== this.selected && this.actors.includes(unit);
  }
}
