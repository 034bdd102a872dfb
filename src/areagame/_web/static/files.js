// "Your files" on the start page: each stays in the list, in use or refused, until the player removes it.

import { Refusal, tooLarge } from "./api.js";
import { $, fill, h } from "./dom.js";

export async function read(file, mostBytes) {
  if (file.size > mostBytes) return { unread: tooLarge(mostBytes) };
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ base64: reader.result.split(";base64,")[1] ?? "" });
    reader.onerror = () => resolve({ unread: "it cannot be read. Choose it again." });
    reader.readAsDataURL(file);
  });
}

export class Files {
  #files = [];
  #reading = Promise.resolve();
  #onChange;

  constructor(mostBytes, onChange) {
    this.#onChange = onChange;
    $("add-files").onclick = () => $("files").click();
    $("files").onchange = ({ target }) => {
      for (const file of target.files) {
        const content = read(file, mostBytes);
        this.#reading = this.#reading.then(async () => this.#add(file.name, await content));
      }
      target.value = "";
      onChange();
    };
  }

  /** A file picked again takes the place of its earlier self only if that is the same, or was refused. */
  #add(picked, content) {
    const earlier = this.#files.findIndex((each) => each.picked === picked && (each.fault || each.base64 === content.base64));
    let name = this.#files[earlier]?.name ?? picked;
    for (let number = 2; earlier < 0 && this.#files.some((each) => each.name === name); number++) {
      name = picked.replace(/(\.[^.]*)?$/, ` (${number})$1`);
    }
    this.#files[earlier < 0 ? this.#files.length : earlier] = { picked, name, ...content };
  }

  /** All of them, as the server takes them. */
  async uploads() {
    await this.#reading;
    const broken = this.#files.find((each) => each.unread);
    if (broken) throw new Refusal(`${broken.name}: ${broken.unread}`);
    return this.#files.map(({ name, base64 }) => ({ name, base64 }));
  }

  /** Lists them, with a refusal under the file that it names. Tells whether it names one. */
  show(refusal = "") {
    for (const file of this.#files) {
      file.fault = refusal.startsWith(`${file.name}: `) ? refusal.slice(file.name.length + 2) : file.unread;
    }
    const item = (file) => {
      const remove = h("button.link", { type: "button", "aria-label": `Remove ${file.name}`, onclick: () => this.#remove(file) }, "Remove");
      return h(file.fault ? "li.refused" : "li", {}, h("b", {}, file.name), remove, file.fault && h("p", { role: "alert" }, file.fault));
    };
    fill($("file-list"), this.#files.map(item));
    return this.#files.some((file) => file.fault);
  }

  #remove(file) {
    this.#files = this.#files.filter((each) => each !== file);
    this.show();
    $("add-files").focus();
    this.#onChange();
  }
}
