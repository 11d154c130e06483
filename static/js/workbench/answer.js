// The prompt and the answer, drawn from the tree that the server made of it. Every piece of the text
// carries its offsets. Highlights take no room, so the text never moves.

import { h, memo } from "./dom.js";

const NEW_TAB = { target: "_blank", rel: "noopener noreferrer", draggable: "false" };

/**
 * A highlight's kind is claim, current or behaviour.
 * @param {Workbench} bench
 * @param {AnswerHighlight[]} highlights
 */
export function answerView(bench, highlights) {
  const { answer } = bench.work;
  const marks = new Marks(marksOf(bench, highlights));
  const blocks = bench.assistance.layout.nodes.map((node) => nodeView(node, bench.text, marks));
  return h(
    "div.scroll.reading",
    { tabindex: 0, role: "group", "aria-label": "Prompt and answer" },
    Boolean(answer.earlier_turns) &&
      h(
        "details",
        h("summary", "Earlier in this chat"),
        h("p.prompt.small.muted", { dir: "auto" }, answer.earlier_turns),
      ),
    h("h2.eyebrow", "Prompt"),
    h("p.prompt", { dir: "auto" }, answer.prompt),
    h("div.cluster.spread", h("h2.eyebrow", "Answer"), h("p.eyebrow.about", about(bench.work))),
    answer.is_cut_off &&
      h("p.notice.warn", h("strong", "Cut off."), " This reply was stopped before its end."),
    h("div.answer.rendered", { id: "answer", lang: validLanguage(answer.language) }, blocks),
    !answer.text.trim() && h("p.muted", "The answer is empty."),
    !bench.assistance.has_word_lists && h("p.small.muted.word-lists", noWordLists(answer)),
  );
}

/** @param {Work} work */
function about({ answer, declared_market }) {
  const asked = answer.question_market.join(", ");
  const declared = declared_market.join(", ");
  const market = asked ? `asked for ${asked}` : declared && `audit's market ${declared}`;
  return [answer.answered_on, answer.language, market].filter(Boolean).join(" · ");
}

/** @param {Answer} answer */
function noWordLists({ language }) {
  const cause = language ? `There are no word lists for “${language}”` : "No language is given";
  return `${cause}, so only dates and numbers in digits are marked.`;
}

function validLanguage(tag) {
  return /^[a-z]{2,3}(-[a-z\d]{2,8})*$/i.test(tag) ? tag : null;
}

/** @param {Workbench} bench @param {AnswerHighlight[]} highlights */
function marksOf({ assistance: { markers } }, highlights) {
  return [
    ...markers.map(({ start, end, kind }) => ({ start, end, class: "qualifier", title: kind })),
    ...highlights.flatMap(({ spans, kind, id, label, select }) =>
      spans.map(({ start, end }) => ({ start, end, class: kind, id, label, select })),
    ),
  ];
}

/** The marks over each stretch of the text, for one drawing of it from start to end. */
class Marks {
  #waiting;
  #open = [];

  constructor(marks) {
    this.#waiting = marks.toSorted((one, other) => one.start - other.start).reverse();
  }

  /**
   * The node cut at the marks' edges, with the marks `over` each piece and those `starting` in it.
   * @param {AnswerNode} node
   */
  *pieces(node) {
    for (let start = node.start; start < node.end; ) {
      const opened = [];
      while (this.#waiting.at(-1)?.start <= start) opened.push(this.#waiting.pop());
      const over = [...this.#open, ...opened].filter((mark) => mark.end > start);
      const edges = [this.#waiting.at(-1)?.start ?? node.end, ...over.map((mark) => mark.end)];
      const end = node.text ? node.end : Math.min(node.end, ...edges);
      this.#open = over;
      yield { start, end, over, starting: opened.filter((mark) => mark.end > start) };
      start = end;
    }
  }
}

/** @param {AnswerNode} node @param {CodePoints} text @param {Marks} marks */
function nodeView(node, text, marks) {
  const { tag, dir, href, number, title } = node;
  if (tag === "text") {
    return [...marks.pieces(node)].map((piece) =>
      memo(inputsOf(piece), () => pieceView(piece, node.text ?? text.slice(piece)), piece.start),
    );
  }
  const children = (node.children ?? []).map((child) => nodeView(child, text, marks));
  switch (tag) {
    case "chip":
      return href
        ? h("a.source-chip", { href, title, ...NEW_TAB }, String(number))
        : h("span.source-chip", { title }, String(number));
    case "a":
      return h("a", { href, title: href, onclick: stayIfSelecting, ...NEW_TAB }, children);
    case "heading":
      return h(`h${Math.min(6, number + 2)}.heading-${number}`, { dir }, children);
    case "card":
      return h("p.product-card", { dir }, children);
    case "field":
      return [h("span.answer-field", children), " "];
    case "table":
      return h("div.answer-table", { dir, tabindex: 0 }, h("table", children));
    default:
      return h(tag, { dir, start: number }, children);
  }
}

/** @param {Event} event */
function stayIfSelecting(event) {
  if (!getSelection().isCollapsed) event.preventDefault();
}

function inputsOf({ start, end, over }) {
  const inputs = [start, end];
  for (const mark of over) inputs.push(mark.class, mark.id, mark.label, mark.start);
  return inputs;
}

function pieceView({ start, end, over, starting }, words) {
  const claims = over.filter((mark) => mark.select);
  const labels = starting.map((mark) => mark.label).filter(Boolean);
  const attributes = {
    at: start,
    class: [...new Set(over.map((mark) => mark.class)), claims.length > 1 && "overlap"],
    title: over.find((mark) => mark.title)?.title,
    "data-start": start,
    "data-end": end,
    "data-label": labels.join(",") || null,
    onclick: claims.length ? () => getSelection().isCollapsed && selectNext(claims) : null,
  };
  return h("span", attributes, words);
}

/** Where claims overlap, each click takes the next of them. */
function selectNext(claims) {
  const current = claims.findIndex((claim) => claim.class === "current");
  claims[(current + 1) % claims.length].select();
}

/** @param {Claim[]} claims */
export function claimHighlights(claims, current, select) {
  return claims.map((claim, place) => ({
    id: claim.id,
    spans: claim.spans,
    kind: claim.id === current ? "current" : "claim",
    label: place + 1,
    select: () => select(claim.id),
  }));
}
