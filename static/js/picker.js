// The dialog that searches a layer's labels.

import { request } from "./api.js";

const dialog = document.getElementById("picker");
const input = dialog.querySelector("input");
const list = dialog.querySelector("ul");
let source, chosen;
let loading = Promise.resolve();

/** Resolves to {label, isNew}, or to null. `offered` are listed beside the layer's own. */
export function pickLabel(layerUrl, offered = []) {
  source = { layerUrl, offered };
  chosen = null;
  input.value = "";
  list.replaceChildren();
  dialog.showModal();
  loading = load();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(chosen), { once: true });
  });
}

async function load() {
  const text = input.value.trim();
  const response = await request("GET", `/api${source.layerUrl}/labels?${new URLSearchParams({ text })}`);
  const { items } = await response.json();
  if (text !== input.value.trim()) return;
  const offered = source.offered.filter((label) => label.toLowerCase().includes(text.toLowerCase()));
  const entries = [...items, ...offered.map((label) => ({ label, count: "" }))];
  entries.sort((one, other) => (other.label === text) - (one.label === text));
  if (text && entries[0]?.label !== text) {
    entries.push({ label: text, count: "add as a new label", isNew: true });
  }
  list.replaceChildren(...entries.map(option));
  // A new label is never chosen by Enter alone: it may be a slip of the finger.
  highlight(entries[0]?.isNew ? null : list.firstChild);
}

function option({ label, count, isNew = false }, index) {
  const [item, name, note] = ["li", "bdi", "span"].map((tag) => document.createElement(tag));
  Object.assign(item, { id: `picker-${index}`, role: "option" });
  Object.assign(note, { className: "muted", textContent: count.toLocaleString("en") });
  name.textContent = label;
  item.append(name, note);
  item.addEventListener("click", () => {
    chosen = { label, isNew };
    dialog.close();
  });
  return item;
}

function highlighted() {
  return list.querySelector("[aria-selected=true]");
}

function highlight(item) {
  for (const one of list.children) one.ariaSelected = one === item;
  input.setAttribute("aria-activedescendant", item?.id ?? "");
  item?.scrollIntoView({ block: "nearest" });
}

input.addEventListener("input", () => (loading = load()));

input.addEventListener("keydown", async (event) => {
  if (!["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
  event.preventDefault();
  await loading;
  const item = highlighted();
  if (event.key === "Enter" && item) item.click();
  else if (event.key === "ArrowUp") highlight(item?.previousSibling ?? list.lastChild);
  else highlight(item?.nextSibling ?? list.firstChild);
});
