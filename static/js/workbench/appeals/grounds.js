// The appeals before a seat: who appeals in what capacity, on what grounds, with which files.

import { addressOf } from "../api.js";
import { chip } from "../controls.js";
import { h } from "../dom.js";

export function appealsView(bench) {
  return h(
    "div",
    bench.work.appeals.map((appeal) => appealView(bench, appeal)),
  );
}

/** Whether a claim was missed can be told only beside the claims that there are. */
export function presentClaimsView({ work }) {
  const { claims } = work.claim_set;
  const claimView = ({ wording }) => h("li", h("bdi", wording));
  return h(
    "div",
    h("h3.eyebrow", "Claims that the answer has now"),
    claims.length ? h("ol", claims.map(claimView)) : h("p.muted", "None."),
  );
}

function appealView({ terms, seat, text }, appeal) {
  const [type, party] = [terms.appeal_types[appeal.type], terms.appeal_parties[appeal.party]];
  const fileView = ({ name, size }, place) => {
    const href = addressOf(`seats/${seat.id}/appeals/${appeal.id}/attachments/${place + 1}`);
    return h(
      "li",
      h("a", { href, download: "" }, h("bdi", name)),
      ` (${Math.ceil(size / 1024)} KiB)`,
    );
  };
  return h(
    "div.fact.appeal",
    h("h3.eyebrow", "Grounds of appeal"),
    h("div.chips", chip(`Type: ${type.name}`, "info", type.meaning), chip(`From: ${party.name}`)),
    appeal.spans.length > 0 && h("blockquote", { dir: "auto" }, text.plain(appeal.spans)),
    h("p.grounds", { dir: "auto" }, appeal.grounds),
    appeal.attachments.length > 0 &&
      h("ul.small", { "aria-label": "Attachments" }, appeal.attachments.map(fileView)),
  );
}
