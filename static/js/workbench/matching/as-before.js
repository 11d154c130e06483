// The mapper's own match of the same claim in another answer, or of one with another number.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { wordingsView } from "../earlier-wording.js";

export function earlierMatchView(stage) {
  const { bench, earlier, item, shelf } = stage;
  const factView = (key) =>
    h("li", h("bdi.mono", key), " ", h("bdi", shelf.fact(item.claim, key)?.statement));
  const heading = earlier.is_same
    ? "You matched this claim before."
    : "You matched this claim before, with another number.";
  return h(
    "div.notice.info.as-before",
    h("p", h("strong", heading)),
    wordingsView(earlier, item.claim),
    earlier.facts.length
      ? h("ul.plain", earlier.facts.map(factView))
      : h("p", bench.terms.outcomes[earlier.outcome].name),
    button("Match it the same way", () => stage.reuse(), { key: "p" }),
  );
}
