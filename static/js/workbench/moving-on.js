// Going on to the next seat. It opens in this page, because loading a new one takes longer than all
// the server's work. Wherever that fails, the form is sent, and the server's page says what follows.

import { csrfToken } from "./api.js";

const HANDED_IN = "adjudica.handed-in";
const FROM_A_SEAT = /\/work\/[\da-f-]{36}\/$/;
const PATIENCE_MS = 30_000;
// Marks the history's entries that ../controls.js must load on Back or Forward.
const IN_PLACE = { wasInPlace: true };

const form = () => document.forms.namedItem("move-on");

/**
 * Take the next seat. Resolves to null if it cannot be opened in this page.
 * @param {Given} current
 * @returns {Promise<Given | null>}
 */
export async function takeFollowing(current) {
  try {
    const response = await fetch(form().dataset.inPlace, {
      method: "POST",
      body: new URLSearchParams({ after: current.seat.stage }),
      headers: { "X-CSRFToken": csrfToken() },
      redirect: "manual",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const next = response.status === 200 ? await response.json() : null;
    // After an upgrade, this page's scripts may not fit the server's replies.
    return next?.page.scripts === current.page.scripts ? next : null;
  } catch {
    return null;
  }
}

/** Load whichever page follows. If it is a seat's, it shows the `message`. */
export function loadFollowing(message) {
  sessionStorage.setItem(HANDED_IN, message);
  form().csrfmiddlewaretoken.value = csrfToken();
  form().submit();
}

/** The message that `loadFollowing` left for this page, once. */
export function takeMessage() {
  const message = FROM_A_SEAT.test(document.referrer) && sessionStorage.getItem(HANDED_IN);
  sessionStorage.removeItem(HANDED_IN);
  return message || "";
}

/**
 * Make the address, and what the server's template wrote, those of this seat.
 * @param {Given} given
 */
export function turnPageTo({ seat, page }) {
  if (page.address !== location.pathname) {
    history.replaceState(IN_PLACE, "");
    history.pushState(IN_PLACE, "", page.address);
  }
  document.title = document.title.replace(/^[^·]*/, () => `${page.name} `);
  document.querySelector(".bench-bar h1").textContent = page.name;
  document.querySelector("main > .messages")?.remove();
  form().querySelector("[name=after]").setAttribute("value", seat.stage);
}
