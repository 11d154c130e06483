// The parts of a citation check that only draw what the server sent.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { CodePoints } from "./text.js";

const VERDICTS = ["supports", "partial", "contradicts", "unrelated", "unknown"];
const TONES = {
  found: "good",
  retracted: "bad",
  mismatch: "bad",
  not_found: "bad",
  not_verified: "warn",
  could_not_look: "warn",
};

function inWords(code) {
  return code[0].toUpperCase() + code.slice(1).toLowerCase().replaceAll("_", " ");
}

export function status({ status, status_name, is_stale, checked_on, explanation, work }) {
  const byline = work && [work.authors[0], work.container, work.published].filter(Boolean);
  return h(
    "div",
    h(
      "p",
      h("span.chip", { class: TONES[status] ?? "neutral" }, status_name),
      is_stale && [" ", h("span.chip.warn", "Stale")],
      h("span.muted", ` ${explanation}`, checked_on && ` (${checked_on})`),
    ),
    work &&
      h("p", { dir: "auto" }, h("strong", work.title), h("span.muted", ` ${byline.join(", ")}`)),
  );
}

export function sourceText({ relevant, texts, own }, quote) {
  const sentence = (words) =>
    h(
      "button.source-sentence",
      { type: "button", dir: "auto", onclick: () => quote(words) },
      marked(words, own?.quotation?.text),
    );
  const mark = (words) => h("mark", words);
  const quoteSelection = ({ currentTarget }) => {
    const selection = getSelection();
    const ends = [selection.anchorNode, selection.focusNode];
    const isInside = ends.every((node) => currentTarget.contains(node));
    if (isInside && selection.toString().trim()) quote(selection.toString());
  };
  const whole = ({ id, text, is_pasted }) =>
    h(
      "details",
      { key: id },
      h("summary", is_pasted ? "The whole pasted text" : "The source's whole text"),
      h(
        "div.source-text",
        { dir: "auto", tabindex: 0, onmouseup: quoteSelection },
        own?.quotation?.source === id ? new CodePoints(text).marked([own.quotation], mark) : text,
      ),
    );
  return h("div", h("div.source-sentences", relevant.map(sentence)), texts.map(whole));
}

function marked(sentence, quoted) {
  if (quoted?.includes(sentence)) return h("mark", sentence);
  const at = quoted ? sentence.indexOf(quoted) : -1;
  if (at < 0) return sentence;
  return [sentence.slice(0, at), h("mark", quoted), sentence.slice(at + quoted.length)];
}

export function verdictButtons({ own }, number, judge) {
  const choice = (verdict) =>
    button(inWords(verdict), () => judge(verdict), { "aria-pressed": own?.verdict === verdict });
  const label = `Your verdict on citation ${number}`;
  return h("div.cluster", { role: "group", "aria-label": label }, VERDICTS.map(choice));
}

export function verdictOf({ verdict, quotation }) {
  return [
    h("strong", inWords(verdict)),
    quotation && [" ", h("q", { dir: "auto" }, quotation.text)],
  ];
}

export function suggested(source) {
  const { own, is_retracted, suggested_relation, suggested_code, suggested_code_name } = source;
  const relation = suggested_relation && `the relation “${inWords(suggested_relation)}”`;
  const offer = suggested_code ? `${suggested_code} (${suggested_code_name})` : relation;
  return [
    own && "Your verdict is saved. ",
    offer && `This suggests ${offer}; the choice is yours.`,
    !offer && is_retracted && "The work was retracted, so no code of support is suggested.",
  ];
}
