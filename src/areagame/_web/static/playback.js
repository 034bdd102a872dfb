// The log played out on the map: what happened since the last click, or any part of the game again.

import { announce } from "./ask.js";
import { $, h } from "./dom.js";
import { caption } from "./log.js";

const CHUNK = 30;
const FEW = 4;
const USUAL_PAUSE = 1000;

export class Playback {
  #table;
  #run = null;
  #seeking = false;
  isReplay = false;

  constructor(table) {
    this.#table = table;
    $("speed").value = localStorage.getItem("speed") ?? USUAL_PAUSE;
    $("speed").onchange = () => {
      localStorage.setItem("speed", $("speed").value);
      if (!this.#pause && !this.isReplay) this.stop();
    };
    $("slider").oninput = () => this.#seek();
    $("replay-play").onclick = () => (this.isRunning ? this.stop() : this.#playOn());
    $("replay-close").onclick = () => table.settle();
  }

  get #pause() {
    return Number($("speed").value);
  }

  get isRunning() {
    return this.#run !== null;
  }

  stop() {
    this.#run?.wake?.();
    this.#run = null;
    $("replay-play").textContent = "Play";
  }

  /** Leaves the replay, if that is on. */
  close() {
    this.stop();
    this.isReplay = false;
    $("replay").hidden = true;
    $("hand").hidden = false;
  }

  /** Plays the lines from `start` on. A single happening needs no playing: it is only told. */
  async news(start) {
    const { log } = this.#table;
    const lines = log.lines.slice(start);
    const isBrief = lines.length <= FEW && lines.filter((line) => !line.depth && !line.minor).length <= 1;
    if (this.#pause && !isBrief) {
      const skip = h("button.option", { id: "skip", onclick: () => this.stop() }, "Skip to my decision");
      this.#table.suspend();
      announce("Playing out", log.when(lines[0]), skip);
      log.show(start);
      await this.#play(start, (number) => {
        log.show(number + 1);
        this.#table.traceEnemy(start, number + 1);
        $("heading").textContent = $("question").querySelector("h2").textContent = log.when(log.lines[number]);
      });
    }
    caption(isBrief || this.#pause ? this.#happening(log.lines.length - 1, start).filter((line) => !line.minor) : []);
  }

  /** A line with its cause and that cause's other effects. */
  #happening(number, start = 0) {
    const { lines } = this.#table.log;
    let first = number;
    while (first > start && lines[first].depth) first--;
    return lines.slice(Math.max(first, start), number + 1);
  }

  async #play(start, onLine) {
    const { log } = this.#table;
    const run = (this.#run = {});
    for (let first = start; first < log.lines.length && this.#run === run; first += CHUNK) {
      const frames = (await this.#frames(first, CHUNK)) ?? [];
      for (const [index, frame] of frames.entries()) {
        const line = log.lines[first + index];
        if (this.#run !== run) return;
        if (line.minor && !(frame && index)) {
          this.#draw(frame);
          continue;
        }
        this.#show(first + index, frame);
        onLine(first + index);
        const share = line.minor ? 0.35 : line.kind === "loss" ? 1.2 : line.depth ? 0.7 : 1;
        await new Promise((resolve) => setTimeout((run.wake = resolve), (this.#pause || USUAL_PAUSE) * share));
      }
    }
    if (this.#run === run) this.stop();
  }

  /** Whole scenes, from the server's frames in which an unchanged token is only its key. */
  async #frames(start, count) {
    let tokens = new Map();
    const whole = (frame) => {
      tokens = new Map(frame.tokens.map((token) => (token.key ? [token.key, token] : [token, tokens.get(token)])));
      return { ...frame, tokens: [...tokens.values()] };
    };
    return (await this.#table.look("frames", { start, count }))?.map((frame) => frame && whole(frame));
  }

  #draw(frame) {
    if (!frame) return;
    this.#table.map.draw(frame);
    this.#table.showScore(frame);
  }

  #show(number, frame) {
    const { map, log } = this.#table;
    this.#draw(frame);
    const points = map.pointAtLine(log.lines[number]);
    map.camera.follow(points, 110);
    map.clearCaption(points);
    caption(this.#happening(number));
  }

  /** Opens the replay at a line. */
  replay(number) {
    const table = this.#table;
    if (table.isBusy) return;
    table.suspend();
    announce("Replay", "Move the slider, or press Play.", h("button.option", { onclick: () => table.settle() }, "Back to the game"));
    this.isReplay = true;
    $("replay").hidden = false;
    $("hand").hidden = true;
    $("slider").max = table.log.lines.length - 1;
    $("slider").value = number;
    $("slider").focus();
    this.#seek();
  }

  #mark(number) {
    const { log } = this.#table;
    log.show(number + 1);
    $("slider").value = number;
    $("slider").ariaValueText = $("moment").textContent = $("heading").textContent = log.when(log.lines[number]);
  }

  /** Shows where the slider is. While one frame is on its way, the places that it passes are left out. */
  async #seek() {
    this.stop();
    if (this.#seeking) return;
    this.#seeking = true;
    for (let shown = -1; this.isReplay && !this.isRunning && shown !== $("slider").valueAsNumber; ) {
      shown = $("slider").valueAsNumber;
      this.#mark(shown);
      const frames = await this.#frames(shown, 1);
      if (frames && this.isReplay && !this.isRunning) this.#show(shown, frames[0]);
    }
    this.#seeking = false;
  }

  #playOn() {
    const slider = $("slider");
    $("replay-play").textContent = "Pause";
    this.#play(slider.value === slider.max ? 0 : slider.valueAsNumber, (number) => this.#mark(number));
  }
}
