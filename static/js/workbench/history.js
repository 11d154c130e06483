// Undo and redo. A step holds only the values that one change altered in the draft, and the place
// at which it was made. One key or click is one step, and so is a run of typing in one field.

const DEPTH = 500;
const RUNS = [
  "insertText",
  "insertCompositionText",
  "deleteContentBackward",
  "deleteContentForward",
];

export class History {
  #done = [];
  #undone = [];
  /** Whether the next change belongs to the last step. */
  #continues = false;
  /** The field and the kind of input of the last step, while more of it may follow. */
  #run = null;
  #input = null;

  /** @param {AbortSignal} [signal] */
  constructor(signal) {
    document.addEventListener("beforeinput", (event) => this.#noteInput(event), { signal });
    document.addEventListener("focusout", () => (this.#run = null), { signal });
  }

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  record(before, after, place) {
    const found = differences(before, after);
    if (!found.length) return;
    if (this.#continues || (this.#run && this.#input?.extends))
      this.#done.at(-1).edits.push(...found);
    else this.#done = [...this.#done, { edits: found, place }].slice(-DEPTH);
    this.#undone = [];
    this.#run = this.#input;
    this.#input = null;
    this.#continues = true;
    queueMicrotask(() => (this.#continues = false));
  }

  /** Revert the last step in `content`, and return its place. */
  undo(content) {
    const { edits, place } = this.#move(this.#done, this.#undone);
    for (const { path, before } of edits.toReversed()) put(content, path, before);
    return place;
  }

  redo(content) {
    const { edits, place } = this.#move(this.#undone, this.#done);
    for (const { path, after } of edits) put(content, path, after);
    return place;
  }

  #move(from, to) {
    this.#run = null;
    to.push(from.pop());
    return to.at(-1);
  }

  // Typing over a selection starts a step, so that undo brings back what it replaced.
  #noteInput({ target, inputType }) {
    const isSameRun = this.#run?.target === target && this.#run.inputType === inputType;
    const isAtCaret = target.selectionStart === target.selectionEnd;
    const input = {
      target,
      inputType,
      extends: isSameRun && isAtCaret && RUNS.includes(inputType),
    };
    this.#input = input;
    // Typing that is no part of the draft, such as a search, records nothing.
    setTimeout(() => this.#input === input && (this.#input = null));
  }
}

/** Where two JSON values differ, as [{ path, before, after }]. A missing value is undefined. */
export function differences(before, after, path = []) {
  if (!haveOneShape(before, after)) {
    return before === after ? [] : [{ path, before, after: structuredClone(after) }];
  }
  const keys = Object.keys({ ...before, ...after });
  return keys.flatMap((key) => differences(before[key], after[key], [...path, key]));
}

function haveOneShape(one, other) {
  if (Array.isArray(one)) return Array.isArray(other) && one.length === other.length;
  return one?.constructor === Object && other?.constructor === Object;
}

function put(content, path, value) {
  const parent = path.slice(0, -1).reduce((inner, key) => (inner[key] ??= {}), content);
  if (value === undefined) delete parent[path.at(-1)];
  else parent[path.at(-1)] = structuredClone(value);
}
