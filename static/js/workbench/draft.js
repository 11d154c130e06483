// What a person has typed for a seat. Each change goes to this browser's storage at once, and to
// the server soon after; the browser's copy is dropped only when the server has it.

import { request } from "./api.js";

const PAUSE_MS = 500;
const RETRY_MS = 3000;

export function randomId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export class Draft {
  /** One of saved, saving, offline, signed_out, stale, lost and refused. */
  status = "saved";
  refusal = "";
  onStatus = () => {};

  // Marks this page's saves, so that one whose reply was lost is not taken for another tab's.
  #writer = randomId();
  #changes = 0;
  #changesSaved = 0;
  #saving = Promise.resolve();
  #path;
  #storageKey;
  #timer;

  constructor(seat) {
    this.#path = `seats/${seat.id}`;
    this.#storageKey = `adjudica.seat:${document.body.dataset.account}:${seat.id}`;
    Object.assign(this, seat.draft);
    this.#recover();
    addEventListener("online", () => this.flush());
    document.addEventListener("visibilitychange", () => this.flush());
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
    this.#saving = this.#saving.then(() => this.isSaved || this.#save());
    await this.#saving;
    return this.isSaved;
  }

  /** Make `content` the draft, whatever the server has, which becomes a kept copy. */
  async overrule(content) {
    const { draft } = await request("GET", this.#path);
    this.revision = draft.revision;
    this.content = structuredClone(content);
    this.change(() => {});
    // The server keeps whatever is sent over an old revision.
    if (await this.flush()) await this.#put(draft.content, draft.revision).catch(() => {});
  }

  forgetLocalCopy() {
    if (this.#localCopy()?.content.writer === this.content.writer) {
      localStorage.removeItem(this.#storageKey);
    }
  }

  #localCopy() {
    return JSON.parse(localStorage.getItem(this.#storageKey));
  }

  #recover() {
    const local = this.#localCopy();
    if (!local) return;
    if (local.content.writer !== this.content.writer) this.revision = local.revision;
    this.content = local.content;
    this.#touch();
  }

  #touch() {
    this.#changes += 1;
    if (this.status === "saved") this.status = "saving";
    this.#saveIn(PAUSE_MS);
    this.#store();
  }

  #store() {
    const copy = JSON.stringify({ content: this.content, revision: this.revision });
    try {
      localStorage.setItem(this.#storageKey, copy);
    } catch {
      // Storage is full, so the server's is the only copy.
      this.#saveIn(0);
    }
  }

  #saveIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), delay);
  }

  #put(content, revision) {
    return request("PUT", `${this.#path}/draft`, { content, revision });
  }

  async #save() {
    const changes = this.#changes;
    try {
      const { revision, state } = await this.#put(this.content, this.revision);
      this.revision = revision;
      this.#changesSaved = changes;
      if (this.isSaved) this.forgetLocalCopy();
      else this.#store();
      this.#report(state === "lost" ? "lost" : this.isSaved ? "saved" : "saving");
    } catch (error) {
      await this.#recoverFrom(error);
    }
  }

  async #recoverFrom(error) {
    if (error.status === 409) return this.#compare();
    const isSignedOut = error.status === 401 || error.status === 403;
    if (isSignedOut || error.isPassing) this.#saveIn(RETRY_MS);
    this.refusal = error.message;
    this.#report(isSignedOut ? "signed_out" : error.isPassing ? "offline" : "refused");
  }

  async #compare() {
    try {
      const { draft } = await request("GET", this.#path);
      if (draft.content.writer !== this.#writer) return this.#report("stale");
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
