// Sending table commands. Each names the revision that this page shows, so it cannot act on another.

import { h, once } from "../common/dom.js";
import { complain, dialog, hush, toast } from "../common/notices.js";
import { printed } from "../common/programme.js";
import { get, post } from "../common/server.js";

const PATIENCE = 3000; // milliseconds to wait for a command's picture

export class Table extends EventTarget {
  game = null;
  lineIsUp = true;
  /** Those of the group who sit out its next command. */
  resting = new Set();
  #pending = null;

  constructor(name) {
    super();
    this.name = name;
  }

  show(game) {
    if (game.revision !== this.game?.revision) this.resting.clear();
    this.game = game;
    this.dispatchEvent(new Event("picture"));
  }

  ask(path, query) {
    return get(`game/${path}`, { game: this.name, ...query });
  }

  /** Whether it was accepted. While one command is on its way, another is not sent. */
  async play(line) {
    if (this.#pending) return false;
    this.#pending = this.#send(line);
    return this.#pending.finally(() => (this.#pending = null));
  }

  /** A line that was typed is meant, so it waits its turn. */
  async type(line) {
    await this.#pending;
    return this.play(line);
  }

  /** The command, for just those who are to act. */
  forGroup(command) {
    const acting = this.game.group.filter((name) => !this.resting.has(name));
    return this.resting.size ? `as ${acting.join(",")} ${command}` : command;
  }

  /** Play a command or, if it ends in a space, put it in the box to be finished. */
  offer(command) {
    if (!command.endsWith(" ")) return this.play(command);
    document.querySelector("dialog[open]")?.close();
    this.dispatchEvent(new CustomEvent("begin", { detail: command }));
  }

  button({ label, command, key, note, tone }, { group = false, then } = {}) {
    const onclick = once(async () => (await this.offer(group ? this.forGroup(command) : command)) && then?.());
    const attributes = { is: { [tone || "plain"]: true }, onclick, "data-key": command, "aria-keyshortcuts": key || null };
    return h("button", attributes, key && h("kbd", { "aria-hidden": true }, key), label, note && h("small", note));
  }

  async #send(line) {
    hush();
    document.body.classList.add("working");
    try {
      const { lines, notice, revision } = await post("game/play", { game: this.name, line, revision: this.game.revision });
      if (lines) dialog(line, printed(lines));
      else await this.#reaches(revision);
      if (notice) toast(notice);
      return true;
    } catch (error) {
      complain(error);
      return false;
    } finally {
      document.body.classList.remove("working");
    }
  }

  #reaches(revision) {
    const signal = AbortSignal.timeout(PATIENCE);
    return new Promise((resolve) => {
      const check = () => this.game.revision >= revision && resolve();
      this.addEventListener("picture", check, { signal });
      signal.onabort = resolve;
      check();
    });
  }
}
