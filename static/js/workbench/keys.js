// Single-key commands. A command is { keys, label, run, when?, hint?, inPlace? }; `hint` puts
// it in the line at the foot of the screen, and `inPlace` leaves the keyboard in its field.

import { h } from "./dom.js";

const SETTING = "adjudica.single-keys";
const TYPING = "textarea, select, input:not([type=radio], [type=checkbox])";
const PRESSABLE = "button, a, summary";
const CAPS = { Escape: "Esc", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

export const DIGITS = [..."123456789"];
export const MOVES = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 };

export const singleKeys = {
  get areOn() {
    return localStorage.getItem(SETTING) !== "off";
  },
  set areOn(value) {
    localStorage.setItem(SETTING, value ? "on" : "off");
  },
};

// On an Arabic, Hindi or French keyboard, use the key's physical position.
function nameOf({ key, code, shiftKey, ctrlKey, metaKey }) {
  const name = plainNameOf(key, code, shiftKey);
  if (!ctrlKey && !metaKey) return name;
  return name.length > 1 ? `Ctrl+${name}` : `Ctrl+${shiftKey ? "Shift+" : ""}${name.toUpperCase()}`;
}

function plainNameOf(key, code, shiftKey) {
  if (key.length > 1 || /^[a-z\d?/]$/i.test(key)) return key.length > 1 ? key : key.toLowerCase();
  if (code === "Slash") return shiftKey ? "?" : "/";
  return code.match(/^(?:Key|Digit)(.)$/)?.[1].toLowerCase() ?? key;
}

export function isTyping(element) {
  return element.matches(TYPING);
}

function belongsToTarget(name, target) {
  if (name === "Ctrl+Enter" || name === "Escape") return false;
  // A search is no part of the draft, so its field keeps the browser's own undo.
  if (name.startsWith("Ctrl+")) return target.matches("[type=search]");
  if (name.length === 1 && !singleKeys.areOn) return true;
  return isTyping(target) || (name === "Enter" && target.matches(PRESSABLE));
}

export function listen(commands, leaveField) {
  document.addEventListener("keydown", (event) => {
    // Held down, Enter would run on to the button that submits, and press it.
    if (event.repeat && event.key === "Enter" && !event.shiftKey) event.preventDefault();
    if (!event.key || event.defaultPrevented || event.isComposing || event.altKey) return;
    if (document.querySelector("dialog[open], .menu[open]")) return;
    const name = nameOf(event);
    if (belongsToTarget(name, event.target)) return;
    const command = commands().find((one) => one.keys.includes(name) && (one.when ?? true));
    if (!command) return;
    event.preventDefault();
    // A key held down must not confirm one claim after another.
    if (event.repeat && !command.repeats) return;
    if (!command.inPlace) leaveField();
    command.run(name, event);
  });
}

/** A handler for a text field in which Enter ends the typing. Shift+Enter stays a new line. */
export function onEnter(action) {
  return (event) => {
    const isPlain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.isComposing);
    if (event.key !== "Enter" || !isPlain) return;
    event.preventDefault();
    if (!event.repeat) action();
  };
}

export function keycaps({ keys }) {
  const isRun = keys.length > 2 && keys.every((key) => /^\d$/.test(key));
  const names = isRun ? [`${keys[0]}–${keys.at(-1)}`] : keys;
  return h(
    "span.keycaps",
    names.map((key) => h("kbd", CAPS[key] ?? key)),
  );
}
