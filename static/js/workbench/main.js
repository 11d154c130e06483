// Starts the workbench. A stage is { view(), commands(), submit(), submitLabel, progress()? },
// and the whole screen is drawn again from the draft after every change. A stage with several
// places also has `place` and `returnTo(place)`, through which undo shows where it acted.

import { Admission } from "./appeals/admission.js";
import { Workbench } from "./bench.js";
import { showKeys } from "./dialogs.js";
import { patch } from "./dom.js";
import { Choice } from "./extraction/choice.js";
import { Extraction } from "./extraction/stage.js";
import { alertView, controlsView, footView, noticesView } from "./frame.js";
import { Guide } from "./guide/guide.js";
import { Judging } from "./judging/stage.js";
import { listen } from "./keys.js";
import { Matching } from "./matching/stage.js";
import { loadFollowing, takeFollowing, takeMessage, turnPageTo } from "./moving-on.js";

// Each row of adjudication/workflow/stages.py names one of these.
const SCREENS = {
  extraction: Extraction,
  choice: Choice,
  matching: Matching,
  review: Judging,
  reconciliation: Judging,
  resolution: Judging,
  admission: Admission,
  ruling: Judging,
};

const part = (name) => document.getElementById(`bench-${name}`);
/** @type {Given} */
let given = JSON.parse(document.getElementById("given").textContent);
/** @type {Workbench} */
let bench;
let stage, guide;
const help = () => showKeys(bench, commands());
const undo = () => bench.undo();
const redo = () => bench.redo();

function open(message) {
  bench = new Workbench(given, message, { render, openNext });
  stage = bench.stage = new SCREENS[bench.terms.screen](bench);
  guide = new Guide(bench, given.guide);
  bench.draft.onStatus = render;
  bench.reveal();
}

async function openNext(message) {
  const next = await takeFollowing(given);
  if (!next) return loadFollowing(message);
  given = next;
  bench.dispose();
  // New elements, so that no scrolling, selection or unfolded part carries over.
  for (const name of ["controls", "panes"]) part(name).replaceChildren();
  delete part("panes").dataset.tour;
  turnPageTo(given);
  open(message);
}

function commands() {
  const own = stage.commands();
  const hasU = own.some(({ keys }) => keys.includes("u"));
  return [
    ...own,
    ...guide.commands(),
    { keys: hasU ? ["Ctrl+Z"] : ["Ctrl+Z", "u"], label: "Undo", inPlace: true, run: undo },
    { keys: ["Ctrl+Shift+Z", "Ctrl+Y"], label: "Redo", inPlace: true, run: redo },
    { keys: ["Ctrl+Enter"], label: stage.submitLabel, run: () => bench.submit() },
    { keys: ["Escape"], label: "Leave a field", run: () => {} },
    { keys: ["?"], label: "List the keys", run: help },
  ];
}

function render() {
  patch(part("controls"), controlsView(bench, stage, guide, help));
  patch(part("notices"), [noticesView(bench, stage), guide.noticesView()]);
  patch(part("panes"), [stage.view(), guide.paneView()]);
  patch(part("foot"), footView(bench, commands()));
  patch(part("alert"), alertView(bench, part("alert").dataset.signIn + given.page.address));
  patch(part("dialog"), bench.dialog?.() ?? []);
}

listen(
  () => (bench.isLeaving ? [] : commands()),
  () => bench.rest(),
);

// The second click of a double click would land on the next item, a dialog or the next seat.
document.addEventListener(
  "click",
  (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.detail < 2 || !target.closest("button:not([data-repeats])")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// A page restored from the back/forward cache has a stale seat and draft.
addEventListener("pageshow", ({ persisted }) => persisted && bench.reload());

// After a click, Enter must still mean "next", and not press the same button again.
part("panes").addEventListener("click", ({ detail }) => {
  if (detail && document.activeElement.matches("#bench-panes :is(button, summary)")) bench.rest();
});

part("dialog").addEventListener("close", () => {
  if (!part("dialog").hasAttribute("open") && bench.dialog) bench.close();
});

open(takeMessage());
