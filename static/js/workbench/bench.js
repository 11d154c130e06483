// What every stage works with: the seat, its draft, redrawing, requests and submitting.

import { allAnswered, request } from "./api.js";
import { CitationChecks } from "./citation-checks.js";
import { focusOn, h, patch } from "./dom.js";
import { Draft } from "./draft.js";
import { History } from "./history.js";
import { isTyping } from "./keys.js";
import { setAsideEntries, tellLeftOut } from "./left-out.js";
import { CodePoints } from "./text.js";

const MOST_RETRIES = 40;
const WAITING = "The server is busy. Your work is kept, and is being sent again.";
const UNSAVED = "Nothing was sent, because your draft could not be saved first.";
const RETRY_MS = 3000;
const BUSY_MS = 200;
const DOUBLE_PRESS_MS = 500;

export class Workbench {
  /** Draws the open dialog's content, if one is open. */
  dialog = null;
  #closing = new AbortController();
  /** Aborts when the next seat takes this one's place. Listeners outside the panes need it. */
  signal = this.#closing.signal;
  history = new History(this.signal);
  citationChecks = new CitationChecks(this);
  isBusy = false;
  isLeaving = false;
  stage = null;
  failure = "";
  #afterDialog = null;
  #isQuiet = false;
  #dialogElement = /** @type {HTMLDialogElement} */ (document.getElementById("bench-dialog"));
  /** Ignore Submit until then: it would be the second half of a double click. */
  #settlesAt;
  #openNext;

  /**
   * `message` says how the seat before this one ended.
   * @param {Given} given
   */
  constructor({ seat, assistance, terms, links }, message, { render, openNext }) {
    this.message = message;
    this.#settlesAt = message ? performance.now() + DOUBLE_PRESS_MS : 0;
    this.#openNext = openNext;
    this.seat = seat;
    this.assistance = assistance;
    this.terms = terms;
    this.links = links;
    this.render = render;
    this.work = seat.work;
    this.text = new CodePoints(seat.work.answer.text, assistance.layout);
    this.draft = new Draft(seat, this.signal);
    this.content.notes ??= {};
    setAsideEntries(this);
  }

  get content() {
    return this.draft.content;
  }

  request(method, path, body) {
    return request(method, `seats/${this.seat.id}/${path}`, body);
  }

  /**
   * Edit the draft, as a step that can be undone.
   * @param {(content: DraftContent) => unknown} edit
   */
  change(edit) {
    const [before, { place }] = [structuredClone(this.content), this.stage];
    this.keep((content) => {
      edit(content);
      this.history.record(before, content, place);
    });
  }

  /** Edit the draft with no undo step, as a dialog does with what is typed in it. */
  keep(edit) {
    this.#settlesAt = 0;
    this.message = this.failure = "";
    this.draft.change(edit);
    if (!this.#isQuiet) this.render();
  }

  /** Run `edits` without drawing after each, for a caller that goes on to draw. */
  quietly(edits) {
    this.#isQuiet = true;
    try {
      return edits();
    } finally {
      this.#isQuiet = false;
    }
  }

  undo() {
    if (this.history.canUndo) this.#travel((content) => this.history.undo(content), "Undone.");
    else this.say("Nothing to undo.");
  }

  redo() {
    if (this.history.canRedo) this.#travel((content) => this.history.redo(content), "Redone.");
    else this.say("Nothing to redo.");
  }

  #travel(move, message) {
    this.draft.change((content) => {
      const place = move(content);
      this.stage.returnTo?.(place);
    });
    this.say(message);
    // Keep the focus in the field, or further typing would be read as shortcuts.
    if (!isTyping(document.activeElement)) this.rest();
    this.#scrollToCurrent();
  }

  say(message) {
    this.message = message;
    this.render();
  }

  refuse(failure) {
    this.failure = failure;
    this.render();
  }

  /** Move the focus out of any field, so that shortcuts work. */
  rest() {
    focusOn("resting-place");
  }

  /** Redraw, and bring the current claim into view. */
  reveal() {
    this.render();
    this.rest();
    this.#scrollToCurrent();
  }

  #scrollToCurrent() {
    for (const selector of ["#answer .current", ".rows [aria-current=true]"]) {
      document.querySelector(selector)?.scrollIntoView({ block: "nearest" });
    }
  }

  /** Debounce `ask`, and retry it while the server is unreachable. */
  soon(ask, pause) {
    let timer;
    const attempt = () =>
      ask().then(this.render, (error) => {
        if (!("status" in error)) throw error;
        if (error.isPassing || error.status === 401) plan(RETRY_MS);
      });
    const plan = (delay) => {
      clearTimeout(timer);
      if (this.isLeaving) return;
      timer = setTimeout(() => (this.isBusy ? plan(BUSY_MS) : attempt()), delay);
    };
    return () => plan(pause);
  }

  open(title, content, afterwards = null) {
    this.#afterDialog = afterwards;
    this.failure = "";
    this.dialog = () => [h("h2", { id: "dialog-title" }, title), content()];
    patch(this.#dialogElement, []);
    this.render();
    this.#dialogElement.showModal();
  }

  close() {
    this.#dialogElement.close();
    this.dialog = null;
    this.render();
    this.rest();
    this.#afterDialog?.();
  }

  submit() {
    if (!this.isBusy && performance.now() >= this.#settlesAt) this.stage.submit();
  }

  /** Save the draft, then post. Resolves to the seat as it then is, or to null if refused. */
  async act(path, body, onRefusal = (_errors) => false) {
    if (this.isBusy) return null;
    Object.assign(this, { isBusy: true, failure: "" });
    this.render();
    try {
      // A request that reached the server after the seat was handed in would be refused.
      await allAnswered();
      return await this.#post(path, body);
    } catch (error) {
      if (!("status" in error)) throw error;
      if (error.status === 401) this.draft.status = "signed_out";
      else if (!onRefusal(error.errors)) this.failure = describe(error);
      return null;
    } finally {
      this.isBusy = false;
      this.render();
    }
  }

  /** A 503 has changed nothing, so the request is repeated until the server has time for it. */
  async #post(path, body) {
    for (let triesLeft = MOST_RETRIES; ; triesLeft -= 1) {
      try {
        if (await this.draft.flush()) return await this.request("POST", path, body());
        if (!this.draft.isServerBusy || !triesLeft) {
          this.failure = UNSAVED;
          return null;
        }
      } catch (error) {
        if (error.status !== 503 || !triesLeft) throw error;
      }
      this.say(WAITING);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      this.message = "";
    }
  }

  /** `onRefusal` gets the errors by path, and returns whether it has shown them. */
  async handIn(path, body, onRefusal) {
    const versioned = () => ({ ...body, revision: this.draft.revision });
    const seat = await this.act(path, versioned, onRefusal);
    if (seat) this.finish(seat, "Submitted. This is the next one.");
  }

  /**
   * Move on from a seat that is handed in, once the person knows what was left out of it.
   * @param {HandedIn} seat
   */
  finish({ left_out: ids }, message) {
    if (!ids.length) return this.moveOn(message);
    this.isBusy = this.isLeaving = true;
    tellLeftOut(this, ids, () => this.moveOn(message));
  }

  moveOn(message) {
    return this.leave(() => this.#openNext(message));
  }

  /** Stop listening to the page, which is about to show another seat. */
  dispose() {
    this.#closing.abort();
    this.#dialogElement.close();
  }

  reload() {
    return this.leave(() => location.reload());
  }

  /** Save the draft and `go`. From here on the page sends nothing more. */
  async leave(go) {
    this.isBusy = this.isLeaving = true;
    await this.draft.flush();
    go();
  }

  /** Await a change of the draft's version, and show why if the server refuses it. */
  async switchVersion(switching) {
    try {
      await switching;
      await this.reload();
    } catch (error) {
      if (!("status" in error)) throw error;
      this.refuse(describe(error));
    }
  }
}

function describe(error) {
  if (error.isPassing) return `${error.message} Your work is kept. Try again in a moment.`;
  return Object.values(error.errors).flat().join(" ") || error.message;
}

/** The errors under `field.N`, as messages by the id of the list's Nth member. */
export function errorsById(errors, field, ids) {
  const found = new Map();
  for (const [path, messages] of Object.entries(errors)) {
    const [name, place, part] = path.split(".");
    if (name !== field || !ids[place]) continue;
    const told = messages.map((text) =>
      text.startsWith("This field") ? `${part}: ${text}` : text,
    );
    found.set(ids[place], [...(found.get(ids[place]) ?? []), ...told]);
  }
  return found;
}
