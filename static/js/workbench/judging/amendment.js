// Changes to a review that is already in count only once they are sent, and the page says so.

import { button } from "../controls.js";
import { askTo } from "../dialogs.js";
import { h } from "../dom.js";

const UNSENT = "Your amendment has not been sent. Until it is, your earlier decisions count.";

/**
 * Shown from the start, so that the first change does not move the codes under the pointer.
 * @param {Judging} stage
 */
export function amendmentNotice(stage) {
  const { bench, hasUnsent } = stage;
  const discard = () => bench.change((content) => (content.entries = {}));
  return [
    hasUnsent ? UNSENT : "You have submitted this review. A change counts only once you send it.",
    button("Send it", () => bench.submit(), { disabled: !hasUnsent }),
    button("Discard the changes", discard, { disabled: !hasUnsent }),
  ];
}

/**
 * Ask before the page is left with changes that have not been sent.
 * @param {Judging} stage
 */
export function guardLeaving(stage) {
  const { bench } = stage;
  const mustAsk = () => stage.hasUnsent && !bench.isLeaving;
  const onClick = (event) => {
    const target = /** @type {Element} */ (event.target);
    /** @type {HTMLAnchorElement} */
    const link = target.closest("a[href]:not([target], [download], [href^='#'])");
    const opensAnotherTab = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!link || opensAnotherTab || !mustAsk() || bench.draft.status === "signed_out") return;
    event.preventDefault();
    const leave = () => bench.leave(() => location.assign(link.href));
    askTo(bench, {
      title: "Leave without sending your amendment?",
      action: "Send it",
      content: () => h("p", UNSENT, " You can amend only until the other review is in."),
      other: button("Leave without sending", leave, { class: null }),
      run: () => {
        bench.close();
        bench.submit();
      },
    });
  };
  const { signal } = bench;
  addEventListener("beforeunload", (event) => mustAsk() && event.preventDefault(), { signal });
  document.addEventListener("click", onClick, { signal });
}
