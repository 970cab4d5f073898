// A key does what a click does on the element whose data-key it is.

import { activate } from "./forms.js";
import { command, inTurn } from "./page.js";

const ALIASES = { " ": "Space", ArrowDown: "j", ArrowUp: "k" };
const CAPTIONS = { Escape: "Esc", ArrowLeft: "←", ArrowRight: "→" };
const TYPING = "input:not([type=checkbox]), textarea, select";

function bound(key) {
  const elements = [...document.querySelectorAll("[data-key]:not(:disabled)")];
  return elements.findLast((element) => element.dataset.key === key);
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  if (document.querySelector("dialog[open]")) return;
  if (event.target.matches(TYPING)) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  const key = ALIASES[event.key] ?? event.key;
  const pressesControl = key === "Space" || key === "Enter";
  if (pressesControl && event.target.matches("a, button, summary, input")) return;
  // What an undo or a redo is for may be still on its way, so it is queued even with no button.
  if (!bound(key) && !["u", "U"].includes(key)) return;
  event.preventDefault();
  inTurn(() => bound(key) && activate(bound(key)));
});

command("show-keys", () => {
  const dialog = document.getElementById("keys");
  const keys = [...document.querySelectorAll("[data-key]")].map(({ dataset }) => dataset.key);
  const entries = [...new Set(keys)].map(bound).filter(Boolean).flatMap((element) => {
    const [term, key, meaning] = ["dt", "kbd", "dd"].map((tag) => document.createElement(tag));
    key.textContent = CAPTIONS[element.dataset.key] ?? element.dataset.key;
    meaning.textContent = element.dataset.keyName ?? element.textContent;
    term.append(key);
    return [term, meaning];
  });
  dialog.querySelector("dl").replaceChildren(...entries);
  dialog.showModal();
});
