// An answer's citations, for one claim. A nearby one is offered, but never linked automatically.

import { h } from "../dom.js";
import { touches } from "../text.js";

const asRange = ([start, end]) => ({ start, end });

/** @param {Citation} citation @param {Claim} claim */
function nearness({ places }, claim) {
  const within = (part) => places.filter((place) => touches(claim.spans, asRange(place[part])));
  if (within("sentence").length) return "In the claim's sentence";
  if (within("paragraph").some((place) => place.ends_paragraph)) {
    return "At the end of the claim's paragraph, so perhaps not meant for it";
  }
  return null;
}

/**
 * The citations that are near the claim or `linked` to it.
 * @param {Workbench} bench
 * @param {Claim} claim
 */
export function citationsAtHand({ work }, claim, linked) {
  return work.answer.citations.filter((one) => nearness(one, claim) || linked.includes(one.id));
}

/**
 * The near and the `linked` citations, with the rest one step away. `control` draws the choice.
 * @param {Workbench} bench
 * @param {Claim} claim
 */
export function citationsView(bench, claim, linked, control) {
  const { citations } = bench.work.answer;
  if (!citations.length) return null;
  const checks = bench.citationChecks;
  const atHand = citationsAtHand(bench, claim, linked);
  const isAtHand = (citation) => atHand.includes(citation);
  const rowView = (citation) =>
    h(
      "li.fact.citation",
      { key: citation.id },
      h("p.small", h("strong", `${nameOf(citation)} `), titleView(citation)),
      h("p.small.muted", nearness(citation, claim)),
      control(citation),
      checks.draw(claim, citation),
    );
  const ontoggle = () => {
    checks.unfolded.add(claim.id);
    bench.render();
  };
  const others = citations.filter((citation) => !isAtHand(citation));
  return h(
    "div.part",
    { id: "citations" },
    h("h3.eyebrow", "Citations"),
    h("ul.plain", atHand.map(rowView)),
    others.length > 0 &&
      h(
        "details",
        { ontoggle },
        h("summary", `Elsewhere in the answer (${others.length})`),
        checks.unfolded.has(claim.id) && h("ul.plain", others.map(rowView)),
      ),
  );
}

function nameOf({ marker, number }) {
  return marker || `Citation ${number}`;
}

export function titleView({ title, url, identifier }) {
  const name = h("bdi", title || identifier || url);
  const isLink = /^https?:\/\//i.test(url) && !url.includes("[engine]");
  return isLink ? h("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, name) : name;
}
