// An answer's citations as they stand to one claim. Nearness offers a citation, and never links it.

import { h } from "../dom.js";
import { touches } from "../text.js";

const asRange = ([start, end]) => ({ start, end });

function nearness({ places }, claim) {
  const within = (part) => places.filter((place) => touches(claim.spans, asRange(place[part])));
  if (within("sentence").length) return "In the claim's sentence";
  if (within("paragraph").some((place) => place.ends_paragraph)) {
    return "At the end of the claim's paragraph, so perhaps not meant for it";
  }
  return null;
}

/** The near and the `linked` citations, with the rest one step away. `control` draws the choice. */
export function citationsView(bench, claim, linked, control) {
  const { citations } = bench.work.answer;
  if (!citations.length) return null;
  const isAtHand = (citation) => nearness(citation, claim) || linked.includes(citation.id);
  const rowView = (citation) =>
    h(
      "li.fact.citation",
      { key: citation.id },
      h(
        "p.small",
        h("strong", `${citation.marker || `Citation ${citation.number}`} `),
        titleView(citation),
      ),
      h("p.small.muted", nearness(citation, claim)),
      control(citation),
    );
  const others = citations.filter((citation) => !isAtHand(citation));
  return h(
    "div.part",
    { id: "citations" },
    h("h3.eyebrow", "Citations"),
    h("ul.plain", citations.filter(isAtHand).map(rowView)),
    others.length > 0 &&
      h(
        "details",
        h("summary", `Elsewhere in the answer (${others.length})`),
        h("ul.plain", others.map(rowView)),
      ),
  );
}

function titleView({ title, url, identifier }) {
  const name = h("bdi", title || identifier || url);
  const isLink = /^https?:\/\//i.test(url) && !url.includes("[engine]");
  return isLink ? h("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, name) : name;
}
