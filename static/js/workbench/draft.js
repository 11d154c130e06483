// What a person has typed for a seat. Each change goes to this browser's storage at once, and to
// the server soon after; the browser's copy is dropped only when the server has it.

import { request } from "./api.js";
import { differences } from "./history.js";
import { LocalCopies } from "./local-copies.js";

const PAUSE_MS = 500;
const RETRY_MS = 3000;

export function randomId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export class Draft {
  /** One of saved, saving, offline, signed_out, stale, lost, submitted and refused. */
  status = "saved";
  refusal = "";
  /** Whether the last save got a 503. */
  isServerBusy = false;
  /** Whether this page found another tab's unsaved work, and has added it to the kept copies. */
  hasNewCopy = false;
  onStatus = () => {};

  // Marks this page's saves, so that one whose reply was lost is not taken for another tab's.
  #writer = randomId();
  #formerWriter = null;
  #changes = 0;
  #changesSaved = 0;
  #saving = Promise.resolve();
  #path;
  #seatState;
  #local;
  #timer;

  /** @param {Seat} seat @param {AbortSignal} [signal] */
  constructor(seat, signal) {
    this.#path = `seats/${seat.id}`;
    this.#seatState = seat.state;
    this.#local = new LocalCopies(seat.id);
    this.content = seat.draft.content;
    this.revision = seat.draft.revision;
    this.kept = seat.draft.kept;
    this.#recover();
    addEventListener("online", () => this.flush(), { signal });
    document.addEventListener("visibilitychange", () => this.flush(), { signal });
  }

  get isSaved() {
    return this.#changesSaved === this.#changes;
  }

  change(edit) {
    edit(this.content);
    this.content.writer = this.#writer;
    this.#touch();
  }

  /** Resolves once what is unsaved has been sent, to whether the server took it. */
  async flush() {
    clearTimeout(this.#timer);
    this.#saving = this.#saving.then(() => (this.isSaved ? undefined : this.#save()));
    await this.#saving;
    return this.isSaved;
  }

  /** Make `content` the draft, whatever the server has, which becomes a kept copy. */
  async overrule(content) {
    const { draft } = await request("GET", this.#path);
    await this.#keep(draft.content);
    // A writer's save replaces their kept copy, and the one just made may be this page's.
    this.#writer = randomId();
    this.revision = draft.revision;
    this.content = structuredClone(content);
    this.change(() => {});
    await this.flush();
  }

  /** Give up this page's version, which the server has as a kept copy. */
  async giveWay() {
    await this.#keep(this.content);
    this.#changesSaved = this.#changes;
    this.#local.forgetOwn();
  }

  /** Go on from this tab's own copy, or else from one that is ahead of the server's draft. */
  #recover() {
    const found = this.#local.found();
    const isAhead = ({ content, revision }) =>
      revision === this.revision || content.writer === this.content.writer;
    const own = found.find((copy) => copy.isOfThisTab);
    const copy = own ?? found.find(isAhead);
    let isStored = false;
    if (copy) {
      if (!isAhead(copy)) this.revision = copy.revision;
      this.#formerWriter = own?.content.writer ?? null;
      this.content = { ...structuredClone(copy.content), writer: this.#writer };
      isStored = this.#touch();
    }
    if (own && isStored) this.#local.forget(own);
    const others = found.filter((one) => one !== own);
    if (others.length) setTimeout(() => this.#handOver(others));
  }

  /** Move other tabs' copies to the server. Where that fails they stay for the next page. */
  async #handOver(copies) {
    const opened = structuredClone(this.content);
    const isOpenedSaved = await this.flush();
    try {
      for (const copy of copies) {
        if (!isOpenedSaved || !isSameWork(copy.content, opened)) {
          await this.#keep(copy.content);
          this.hasNewCopy = true;
        }
        this.#local.forget(copy);
      }
    } catch (error) {
      if (!("status" in error)) throw error;
    }
    this.onStatus();
  }

  async #keep(content) {
    await request("PUT", `${this.#path}/draft`, { content, revision: 0, as_copy: true });
    this.kept = (await request("GET", this.#path)).draft.kept;
  }

  #touch() {
    this.#changes += 1;
    if (this.status === "saved") this.status = "saving";
    const isStored = this.#store();
    // With the storage full, the server's is the only copy.
    this.#saveIn(isStored ? PAUSE_MS : 0);
    return isStored;
  }

  #store() {
    return this.#local.store(this.content, this.revision);
  }

  #saveIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), delay);
  }

  async #save() {
    this.isServerBusy = false;
    const changes = this.#changes;
    try {
      const sent = { content: this.content, revision: this.revision };
      const { revision, state } = await request("PUT", `${this.#path}/draft`, sent);
      this.revision = revision;
      this.#changesSaved = changes;
      if (this.isSaved) this.#local.forgetOwn();
      else this.#store();
      if (state === this.#seatState) this.#report(this.isSaved ? "saved" : "saving");
      else this.#report(state === "lost" ? "lost" : "submitted");
    } catch (error) {
      await this.#recoverFrom(error);
    }
  }

  async #recoverFrom(error) {
    if (error.status === 409) return this.#compare();
    const isSignedOut = error.status === 401 || error.status === 403;
    if (isSignedOut || error.isPassing) this.#saveIn(RETRY_MS);
    this.refusal = error.message;
    this.isServerBusy = error.status === 503;
    this.#report(isSignedOut ? "signed_out" : error.isPassing ? "offline" : "refused");
  }

  async #compare() {
    try {
      const { draft } = await request("GET", this.#path);
      const isOwn = [this.#writer, this.#formerWriter].includes(draft.content.writer);
      this.kept = draft.kept;
      if (!isOwn && !isSameWork(draft.content, this.content)) return this.#report("stale");
      this.revision = draft.revision;
      await this.#save();
    } catch (error) {
      await this.#recoverFrom(error);
    }
  }

  #report(status) {
    this.status = status;
    this.onStatus();
  }
}

function isSameWork(one, other) {
  const work = (content) => ({ notes: {}, ...content, writer: null });
  return !differences(work(one), work(other)).length;
}
