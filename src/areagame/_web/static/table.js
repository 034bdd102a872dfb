// A game on the table: sends what the player does, and shows what comes back.

import { addressOf, get, pathOf, post, Refusal, tell } from "./api.js";
import { announce, ask, showHand, showOrdersInForce, watchLists } from "./ask.js";
import { Beside, reopen } from "./beside.js";
import { Coach } from "./coach.js";
import { $, capital, fill, h, toast } from "./dom.js";
import { learnFaces } from "./faces.js";
import { justAppeared } from "./haste.js";
import { showHint } from "./hint.js";
import { listenForKeys } from "./keys.js";
import { caption, Log } from "./log.js";
import { MapView } from "./map.js";
import { hasNotes } from "./notes.js";
import { Playback } from "./playback.js";
import { Pointer } from "./pointer.js";
import { points, Records, verdict } from "./records.js";
import { Roll } from "./roll.js";
import { Targets } from "./targets.js";
import { learnTerms } from "./terms.js";

const PATIENCE_MS = 1000;

/** An answer, with a word to the player if it is long in coming. */
function patiently(answer) {
  const timer = setTimeout(() => ($("waiting").hidden = false), PATIENCE_MS);
  return answer.finally(() => {
    clearTimeout(timer);
    $("waiting").hidden = true;
  });
}

export class Table {
  #name;
  /** Why this tab can no longer reach its game, if it cannot. */
  #gone = "";
  #orders = null;
  #work = null;
  state = null;
  /** The score at the moment that the map shows. */
  standing = null;
  /** The decision as things to click. It is null while there is none, or the map shows another moment. */
  targets = null;
  /** The roll being entered, if the decision is the player's own dice. */
  roll = null;
  isBusy = false;

  static async open(name) {
    const board = await get(`${pathOf(name)}/board`);
    const table = new Table(name, board);
    const state = await table.#get("state");
    await table.#while(() => table.#receive(state));
    if (state.is_new && !state.result && hasNotes()) table.records.briefing();
  }

  constructor(name, board) {
    this.#name = name;
    this.board = board;
    this.rules = new Map(board.rules);
    $("table").hidden = false;
    document.title = $("title").textContent = board.title;
    learnTerms(board.terms);
    learnFaces(board.faces);
    watchLists();
    this.map = new MapView(board);
    this.log = new Log(this);
    this.playback = new Playback(this);
    this.pointer = new Pointer(this);
    this.records = new Records(this);
    this.beside = new Beside(this);
    this.coach = new Coach(this);
    $("undo").onclick = (event) => this.roll?.takeBack() || this.act(event, "undo");
    $("redo").onclick = (event) => this.act(event, "redo");
    $("hint").onclick = () => showHint(this);
    $("leave-phase").title = `Leave the rest of this phase to the ${board.standard} bot`;
    $("leave-phase").onclick = (event) => this.act(event, "give", { id: this.state.orders.phase });
    addEventListener("focus", () => this.#catchUp());
    listenForKeys(this);
  }

  // Asking the server

  /** Every request says which game it means, since a save's name can pass to another. */
  #address(what, query = {}) {
    return `${pathOf(this.#name)}/${what}?${new URLSearchParams({ game: this.board.identity, ...query })}`;
  }

  #get(what, query = {}) {
    return get(`${pathOf(this.#name)}/${what}`, { game: this.board.identity, ...query });
  }

  /** Posts something about the present moment that leaves the game as it is. */
  send(what, body) {
    return post(this.#address(what, { stamp: this.state.stamp }), body);
  }

  async act(event, action, details = {}) {
    if (this.isBusy) return;
    await this.#while(async () => {
      const body = { stamp: this.state.stamp, do: action, ...details };
      await this.#receive(await patiently(post(this.#address("act", { known: this.log.lines.length }), body)));
    });
    const isByKeyboard = event.type === "click" && event.detail === 0;
    if (isByKeyboard && !this.state.awaited) $("ask").querySelector(".option")?.focus(); // Enter alone lifts no cover
  }

  /** It also works during a playback, which it ends. */
  async cancel(event, id) {
    if (this.playback.isRunning && !this.playback.isReplay) {
      this.playback.stop();
      await this.#work;
    }
    if (this.state.orders.in_force.some((order) => order.id === id)) await this.act(event, "cancel", { id });
  }

  #while(work) {
    return (this.#work = this.#busily(work));
  }

  async #busily(work) {
    $("table").ariaBusy = this.isBusy = true;
    try {
      await work().catch((error) => this.#refused(error));
    } finally {
      $("table").ariaBusy = this.isBusy = false;
    }
  }

  async #refused(error) {
    if (error.isGone) return this.#showGone(error.message);
    tell(error);
    if (error.isStale) await this.#reload().catch((again) => this.#refused(again));
  }

  async #reload() {
    await this.#receive(await this.#get("state"));
  }

  /** Another tab may have played on. */
  async #catchUp() {
    const { stamp } = this.state;
    const now = await this.#get("stamp").catch((error) => (error.isGone ? null : stamp));
    if (now !== stamp && this.state.stamp === stamp && !this.isBusy) await this.#while(() => this.#reload());
  }

  /** Something about the present moment. Null if the server cannot say, or the moment has passed. */
  async look(what, query = {}) {
    const { stamp } = this.state;
    try {
      const answer = await this.#get(what, { ...query, stamp });
      return this.state.stamp === stamp ? answer : null;
    } catch (error) {
      if (error instanceof Refusal && (error.isStale || error.isGone)) this.#catchUp();
      else tell(error);
      return null;
    }
  }

  /** All the orders that could be given now. */
  async orders() {
    const found = this.state.orders.more ? await (this.#orders ??= this.look("orders")) : null;
    if (found) this.map.learn(found.places);
    return found?.orders ?? [];
  }

  // Showing

  async #receive(state) {
    const wasOver = Boolean(this.state?.result);
    this.playback.close();
    const isSameReader = this.state?.reader === state.reader;
    this.state = state;
    if (!isSameReader) this.showScore(state);
    if (!isSameReader) $("chance").hidden = true;
    this.#gone = "";
    this.#showKept();
    if (state.edition !== this.board.edition) return reopen(state.notices);
    this.#orders = null;
    this.map.learn(state.places);
    this.log.take(state.log);
    if (!state.reader) showHand(this);
    showOrdersInForce(this);
    await this.playback.news(state.news);
    this.settle();
    [...state.notices, state.trouble].filter(Boolean).forEach(toast);
    if (state.result && !wasOver) this.records.score();
  }

  /** Play may have moved to a new file, which the address must then name. */
  #showKept() {
    const { name, file, trouble } = this.state;
    this.#name = name;
    history.replaceState(null, "", addressOf(name));
    $("download").href = `/api/${this.#address("save")}`;
    $("kept").textContent = trouble || `Saved in ${file}`;
    $("kept").classList.toggle("trouble", Boolean(trouble));
  }

  /** The save is no longer this game's, so nothing more can be played here. */
  #showGone(why) {
    this.#gone = why;
    this.playback.close();
    this.suspend();
    $("download").removeAttribute("href");
    fill($("kept"));
    announce("This game has gone", why, h("button.option", { onclick: () => location.assign("/") }, "Show the saved games"));
  }

  /** Takes away all that could be clicked, while the map shows another moment. */
  suspend() {
    this.targets = this.roll = null;
    this.pointer.clear();
    this.records.close();
    fill($("cover")).hidden = true;
    this.map.offer(null);
    this.map.point();
    this.map.trace([]);
    for (const id of ["undo", "redo", "hint", "show-coach", "show-sheets", "show-orders", "leave-phase"]) $(id).disabled = true;
    for (const card of $("hand").querySelectorAll(".card")) card.ariaDisabled = true;
  }

  /** Shows the present moment. */
  settle() {
    const { state } = this;
    if (this.#gone) return this.#showGone(this.#gone);
    if (this.playback.isReplay) caption([]);
    this.playback.close();
    this.suspend();
    this.map.draw(state.scene);
    this.targets = state.decision && new Targets(state.decision, this.map);
    this.roll = state.decision?.dice.length ? new Roll(this) : null;
    $("table").classList.toggle("over", Boolean(state.result));
    $("heading").textContent = state.heading;
    $("show-sheets").disabled = $("show-coach").disabled = false;
    this.coach.showChance();
    this.showScore(state);
    this.traceEnemy(Math.min(state.news, this.log.lastEnemyMoves()));
    showHand(this);
    this.map.camera.refit(); // the hand takes its room from the map
    showOrdersInForce(this);
    $("undo").disabled = !state.can_undo;
    $("redo").disabled = !state.can_redo;
    $("hint").disabled = $("leave-phase").disabled = !state.orders.phase;
    $("show-orders").disabled = !state.orders.more && !state.orders.petty;
    if (this.targets) this.select(null);
    else this.#showPause();
    this.log.show();
    $("table").dataset.stamp = state.stamp;
    justAppeared();
  }

  showScore({ score, scores }) {
    this.standing = { score, scores };
    const { goals } = this.state;
    const total = ([side, sum]) => h("span", {}, ` ${capital(side)} `, h("b", {}, points(sum)), sum <= goals[side] && ` of ${points(goals[side])}`);
    const totals = Object.entries(scores).map(total);
    fill($("show-score"), totals.length ? totals : "Score");
  }

  /** Draws the other sides' moves among some lines of the log as arrows. */
  traceEnemy(start, end) {
    this.map.trace(this.log.lines.slice(start, end).filter((line) => this.log.isEnemys(line)).map(({ path }) => path));
  }

  select(unit) {
    if (!this.targets) return;
    this.targets.select(unit);
    this.pointer.clear();
    this.map.offer(this.targets);
    ask(this);
    this.map.camera.follow(this.targets.points());
    this.map.clearCaption(this.targets.points());
  }

  /** The game is over, or waits for the next person, or for those who watch the bots. */
  #showPause() {
    const { result, awaited } = this.state;
    const button = (words, onclick, id) => h("button.option", { id, onclick }, words);
    if (result) {
      const score = button("The score and the luck", () => this.records.score());
      announce("The game is over", verdict(result), score, button("Review the game", () => this.coach.review()), button("Replay the game", () => this.playback.replay(0)));
      $("question").append(h("p.aside", {}, result.reason));
    } else if (awaited) {
      const [side, lift] = [capital(awaited), (event) => this.act(event, "uncover")];
      const words = `Show the ${side} side's view`;
      announce("Change seats", `The ${side} side is next.`, button(words, lift));
      const advice = h("p", {}, "The other player looks away now.");
      const card = h("div.paper", {}, h("h2", {}, `${side} to play`), advice, h("button.primary", { id: "uncover", onclick: lift }, words));
      fill($("cover"), card).hidden = false;
    } else {
      announce("The bots play", this.state.heading, button("Play on", (event) => this.act(event, "go-on"), "go-on"));
    }
  }
}
