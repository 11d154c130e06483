// The answer's text by code points, as the server counts. JavaScript counts UTF-16 units.

const BETWEEN_CELLS = " · ";
const BETWEEN_ROWS = "; ";

export function lengthOf(text) {
  return [...text].length;
}

/** @param {Span} one @param {Span} other */
export function overlaps(one, other) {
  return one.start < other.end && other.start < one.end;
}

/** What they have in common. It ends before it starts if they lie apart. */
export function common(one, other) {
  return { start: Math.max(one.start, other.start), end: Math.min(one.end, other.end) };
}

/** @param {Span[]} spans @param {Span} range */
export function touches(spans, range) {
  return spans.some((span) => overlaps(span, range));
}

/**
 * The spans in order, with those that meet or overlap joined.
 * @param {Span[]} spans
 */
export function merged(spans) {
  const joined = [];
  for (const { start, end } of spans.toSorted((one, other) => one.start - other.start)) {
    const last = joined.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined;
}

/**
 * `whole`, cut at each edge of the ranges that lies inside it.
 * @param {Span} whole
 * @param {Span[]} ranges
 */
export function pieces(whole, ranges) {
  const edges = ranges.flatMap(({ start, end }) => [start, end]);
  const inside = edges.filter((edge) => whole.start < edge && edge < whole.end);
  const cuts = [...new Set([whole.start, ...inside, whole.end])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, place) => ({ start: cuts[place], end }));
}

export class CodePoints {
  /**
   * `layout` is the text's Markdown, as the server found it.
   * @param {string} text
   * @param {Partial<Layout>} given
   */
  constructor(text, { syntax = [], blocks = [] } = {}) {
    this.points = [...text];
    this.whole = { start: 0, end: this.points.length };
    this.syntax = syntax;
    this.cells = blocks.flatMap(({ cells = [] }, row) =>
      cells.map(({ start, end }, column) => ({ start, end, row, column })),
    );
  }

  /** @param {Span} span */
  slice({ start, end }) {
    return this.points.slice(start, end).join("");
  }

  /**
   * The text, or a `part` of it, in pieces. Those that the spans cover go through `mark`.
   * @param {Span[]} spans
   * @param {(words: string) => unknown} mark
   */
  marked(spans, mark, part = this.whole) {
    return pieces(part, spans).map((piece) =>
      touches(spans, piece) ? mark(this.slice(piece)) : this.slice(piece),
    );
  }

  /**
   * Without white space at either end; null if nothing is left.
   * @param {Span} span
   */
  trimmed({ start, end }) {
    while (start < end && /\s/.test(this.points[start])) start += 1;
    while (start < end && /\s/.test(this.points[end - 1])) end -= 1;
    return start < end ? { start, end } : null;
  }

  /**
   * What the spans say, on one line and without Markdown. A table's cells stay apart.
   * @param {Span[]} spans
   */
  plain(spans) {
    const parts = spans.flatMap((span) => pieces(span, this.cells));
    const said = parts.map((part) => [part, this.#prose(part)]).filter(([, words]) => words);
    return said
      .map(([part, words], place) => (place ? this.joint(said[place - 1][0], part) : "") + words)
      .join("")
      .replace(/[,;،؛，；]$/, "");
  }

  /** @param {Span} span */
  #prose(span) {
    const isInCell = touches(this.cells, span);
    let words = "";
    let start = span.start;
    for (const range of this.syntax.filter((one) => overlaps(one, span))) {
      words += this.slice({ start, end: range.start });
      const dividesCell = isInCell && range.text === " " && words && range.end < span.end;
      words += dividesCell ? BETWEEN_ROWS : (range.text ?? "");
      start = range.end;
    }
    return (words + this.slice({ start, end: span.end }))
      .trim()
      .replace(/(?<=\S) *\t\s*/g, BETWEEN_CELLS)
      .replace(/\s+/g, " ");
  }

  /** What stands between the words of two spans. An empty cell between them keeps its place. */
  joint(before, after) {
    const left = before && this.cells.findLast((cell) => overlaps(cell, before));
    const right = after && this.cells.find((cell) => overlaps(cell, after));
    if (left === right || !(left || right)) return " ";
    if (left?.row !== right?.row) return BETWEEN_ROWS;
    const isBetween = ({ row, column }) =>
      row === left.row && left.column < column && column < right.column;
    const empty = this.cells.filter((cell) => isBetween(cell) && cell.start === cell.end);
    return BETWEEN_CELLS + BETWEEN_CELLS.trimStart().repeat(empty.length);
  }

  /** The words or graphemes that a reader sees. */
  units(granularity) {
    const segmenter = new Intl.Segmenter(undefined, { granularity });
    const last = { kind: "hide", start: this.whole.end, end: this.whole.end };
    const found = [];
    let start = 0;
    for (const range of [...this.syntax, last]) {
      for (const { segment } of segmenter.segment(this.slice({ start, end: range.start }))) {
        const end = start + lengthOf(segment);
        if (segment.trim()) found.push({ start, end });
        start = end;
      }
      if (range.kind === "entity") found.push({ start: range.start, end: range.end });
      start = range.end;
    }
    return found;
  }
}
