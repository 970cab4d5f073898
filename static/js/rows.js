// The cursor and the selection in a list of rows: each `.row` within a `[data-rows]`.

import { request } from "./api.js";
import { command, go, onPage } from "./page.js";

let cursor = { id: null, index: 0 };
let wholeGroup = null;

function rows() {
  return [...document.querySelectorAll("[data-rows] .row:not(details:not([open]) *)")];
}

export function currentRow() {
  const all = rows();
  return all.find((row) => row.id === cursor.id) ?? all[Math.min(cursor.index, all.length - 1)];
}

export function listOf(row) {
  return row.closest("[data-rows]").dataset;
}

export function moveTo(row, focus = true) {
  if (!row) return;
  cursor = { id: row.id, index: rows().indexOf(row) };
  document.querySelectorAll(".row.current").forEach((old) => old.classList.remove("current"));
  row.classList.add("current");
  if (!focus) return;
  row.focus({ preventScroll: true });
  row.scrollIntoView({ block: "nearest" });
}

export function rowAfter(row, step = 1) {
  const all = rows();
  return all[all.indexOf(row) + step];
}

/** The selected rows, and their group if all of it is meant, its other pages too. */
export function selection() {
  return { rows: rows().filter((row) => boxOf(row)?.checked), group: wholeGroup };
}

export function clearSelection() {
  document.querySelectorAll(".row > input:checked").forEach((box) => (box.checked = false));
  selected(null);
}

function boxOf(row) {
  return row.querySelector(":scope > input:enabled");
}

function selected(group) {
  wholeGroup = group;
  const count = group?.count ?? selection().rows.length;
  const counter = document.getElementById("selection-count");
  if (counter) counter.textContent = count ? `${count} selected.` : "";
}

command("next-row", () => moveTo(rowAfter(currentRow())));
command("previous-row", () => moveTo(rowAfter(currentRow(), -1)));
command("open-row", () => go(currentRow().querySelector("a").href));

command("select-row", () => {
  const row = currentRow();
  if (!row || !boxOf(row)) return;
  boxOf(row).checked = !boxOf(row).checked;
  selected(null);
  moveTo(rowAfter(row));
});

command("select-group", (button) => {
  const section = button.closest("[data-group]") ?? currentRow()?.closest("[data-group]");
  const wasSelected = wholeGroup && wholeGroup.group === section?.dataset.group;
  clearSelection();
  if (!section || wasSelected) return;
  section.querySelectorAll(".row > input:enabled").forEach((box) => (box.checked = true));
  selected({ ...section.dataset });
  moveTo(section.querySelector(".row"));
});

command("show-passage", async () => {
  const row = currentRow();
  const passage = row?.querySelector(".passage");
  if (!passage) return;
  if (passage.firstChild) return passage.replaceChildren();
  const response = await request("GET", `${listOf(row).layerUrl}/occurrences/${row.dataset.id}`);
  passage.innerHTML = await response.text();
  row.scrollIntoView({ block: "nearest" });
});

command("open-sentence", () => {
  const row = currentRow();
  if (!row) return;
  const { sentenceUrl, layer } = listOf(row);
  const url = new URL(document.getElementById("page").dataset.refresh, location).href;
  sessionStorage.setItem("left", JSON.stringify({ url, also: location.href, cursor }));
  return go(`${sentenceUrl}/${row.dataset.id}?${new URLSearchParams({ layer })}`);
});

document.addEventListener("pointerdown", ({ target }) => {
  moveTo(target.closest("[data-rows] .row"), false);
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches(".row > input")) return;
  selected(null);
  moveTo(target.parentElement);
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !document.querySelector("dialog[open]")) clearSelection();
});

// The list that was left for a sentence, and the row on it.
const left = JSON.parse(sessionStorage.getItem("left"));

command("back-to-list", (link) => {
  const isOwn = left && new URL(left.url).pathname.startsWith(`${link.dataset.corpusUrl}/`);
  return go(isOwn ? left.url : link.href);
});

if (left && [left.url, left.also].includes(location.href)) {
  cursor = left.cursor;
  moveTo(currentRow());
  sessionStorage.removeItem("left");
}

onPage(() => moveTo(currentRow(), false));
