// Behaviour that any page gets from its markup: menus, copy buttons, confirmations, errors.

const OPEN_MENUS = ".menu[open], .audit-nav details[open]";

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  for (const menu of document.querySelectorAll(OPEN_MENUS)) {
    menu.toggleAttribute("open", menu.contains(target));
  }
  const copyButton = target.closest("[data-copy]");
  if (copyButton) copy(copyButton);
});

// The second click of a double click may land on the next page, where it would send another form.
document.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (event.detail > 1 && button?.type === "submit" && button.form?.method === "post") {
    event.preventDefault();
  }
});

// An error must not stay inside a folded section, whether the server or the browser found it.
document.querySelectorAll(".errorlist, form [role=alert]").forEach(unfold);
document.addEventListener("invalid", ({ target }) => unfold(target), { capture: true });

function unfold(element) {
  const folded = element.closest("details:not([open])");
  if (!folded) return;
  folded.open = true;
  unfold(folded);
}

document.addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector(OPEN_MENUS);
  if (key === "Escape" && menu) {
    menu.removeAttribute("open");
    menu.querySelector("summary").focus();
  }
});

// A menu that the keyboard has left would cover what has the focus.
document.addEventListener("keyup", ({ key }) => {
  const menu = document.querySelector(OPEN_MENUS);
  if (key === "Tab" && !menu?.contains(document.activeElement)) menu?.removeAttribute("open");
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

async function copy(button) {
  const input = button.parentElement.querySelector("input");
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Press Ctrl+C";
  }
}

// A table that scrolls sideways must be reachable by keyboard.
for (const table of document.querySelectorAll(".table-wrap")) {
  if (table.scrollWidth > table.clientWidth) table.tabIndex = 0;
}

// The workbench shows one seat after another in a page, so Back and Forward between them load
// nothing by themselves. Either may have been pressed again before this script ran.
addEventListener("popstate", ({ state }) => state?.wasInPlace && location.reload());
if (history.state?.wasInPlace) {
  const [arrival] = performance.getEntriesByType("navigation");
  if (new URL(arrival.name).pathname !== location.pathname) location.reload();
}
