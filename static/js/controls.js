// Behaviour that any page gets from its markup: menus, copy buttons and confirmations.

const OPEN_MENUS = ".menu[open], .audit-nav details[open]";

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(OPEN_MENUS)) {
    menu.open = menu.contains(target);
  }
  const copyButton = target.closest("[data-copy]");
  if (copyButton) copy(copyButton);
});

document.addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector(OPEN_MENUS);
  if (key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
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
