// What clicks and keys mean in the sentence view.

import {
  bandOf, chosenBand, columnsOf, current, currentColumn, drawing,
  moveTo, reveal, standingIn, step, whenMoved, wordAt,
} from "./drawing.js";
import { pin } from "./pinning.js";
import { command, inTurn, onPage } from "./page.js";
import * as edit from "./sentence-edits.js";

const HINTS = {
  token: "Click a word to relabel it.",
  span: "Click words, or drag across them, to make a span. Gaps are allowed.",
  relation: "Click a word and then its head, or drag from the head to the word.",
};

// What the picker offers beside the labels.
const OFFERED = {
  token: [],
  span: ["resize", "remove"],
  relation: ["reattach", "make-root", "remove"],
};

const selected = new Set();
let resized = null; // the span that is to get the selected words
let attached = null; // the word that waits for a head: its band, its column and any figure
let dragStart = null;

const edits = () => "edits" in drawing().dataset;
const keyButton = (name) => document.querySelector(`.key-bar [data-do=${name}]`);
const placeAt = (column) => Number(wordAt(column).dataset.place);
const textAt = (column) => `‘\u2068${wordAt(column).ariaLabel}\u2069’`;
const selectedPlaces = () => [...selected].sort((one, other) => one - other).map(placeAt);
const idOf = (places) => `${drawing().dataset.block}-${places.join(".")}`;
const isDependency = ({ dataset }) => dataset.kind === "relation" && "tree" in dataset;
const dependencies = () => drawing().querySelector("[data-kind=relation][data-tree]");

function isRoot(column) {
  return standingIn(column, dependencies()).some(({ dataset }) => !("anchor" in dataset));
}

function targetOf(figure) {
  const [{ id, label, anchor }, band] = [figure.dataset, bandOf(figure)];
  const head = isDependency(band) ? Number(anchor ?? edit.ROOT) : undefined;
  // A lemma or a list of features is more often amended than chosen anew.
  return { band, id, label, head, text: figure.matches(".plain") ? label : "" };
}

function targetAt(band, id) {
  const figure = band.querySelector(`[data-id="${id}"]`);
  return figure ? targetOf(figure) : { band, id, label: "NIL" };
}

/** The figure under the cursor or, from a word, its nearest one on the chosen layer. */
function figure() {
  if (current().matches(".figure")) return current();
  const stack = standingIn(currentColumn(), chosenBand());
  return "tree" in chosenBand().dataset ? stack.at(-1) : stack[0];
}

/** Relations are attached where the cursor is, else on the chosen layer, else as dependencies. */
function relations() {
  const bands = [bandOf(current()), chosenBand(), dependencies()];
  return bands.find((band) => band?.dataset.kind === "relation");
}

function hint() {
  const { layer, kind } = chosenBand().dataset;
  if (attached) return `Choose the head of ${textAt(attached.column)}.`;
  if (resized) return "Select the span’s words, then press Enter.";
  if (!selected.size) return edits() ? HINTS[kind] : "";
  return kind === "span" ? `Press Enter to label these words on ${layer}.` : "Choose a span layer.";
}

function show() {
  for (const word of drawing().querySelectorAll(".word")) {
    const [column] = columnsOf(word);
    word.ariaPressed = selected.has(column) || attached?.column === column;
    word.classList.toggle("selected", word.ariaPressed === "true");
  }
  const isPending = Boolean(attached || resized || selected.size);
  const band = figure() && bandOf(figure());
  const possible = {
    "select-word": drawing().querySelector("[data-kind=span]"),
    resize: band?.dataset.kind === "span",
    reattach: relations(),
    "make-root": dependencies() && relations() === dependencies() && !isRoot(currentColumn()),
    remove: band && band.dataset.kind !== "token" && !isDependency(band),
    "flag-figure": band,
    "pin-figure": band,
    cancel: isPending,
  };
  for (const [name, works] of Object.entries(possible)) {
    keyButton(name)?.toggleAttribute("disabled", !works);
  }
  document.getElementById("hint").textContent = hint();
  document.getElementById("hint").classList.toggle("pending", isPending);
}

function cancel() {
  selected.clear();
  resized = attached = null;
  show();
}

function toggle(column) {
  if (!selected.delete(column)) selected.add(column);
  show();
}

async function relabel() {
  if (selected.size) return finishSpan();
  const band = chosenBand();
  if (!figure() && band.dataset.kind !== "token") return edits() && chooseWord(true);
  const target = figure() ? targetOf(figure()) : targetAt(band, idOf([placeAt(currentColumn())]));
  const names = [...OFFERED[target.band.dataset.kind], "flag-figure", "pin-figure"];
  await edit.relabel(target, names.map(keyButton).filter((button) => button && !button.disabled));
}

async function finishSpan() {
  const band = chosenBand();
  if (resized) return (await edit.resize(resized, selectedPlaces())) && cancel();
  if (band.dataset.kind !== "span") throw new Error("Choose a span layer for these words first.");
  const id = idOf(selectedPlaces());
  // In a tree, a further constituent on the same words goes below those that are there.
  const depth = band.querySelectorAll(`[data-id="${id}"], [data-id^="${id}_"]`).length;
  const stacks = depth && "tree" in band.dataset;
  if (await edit.relabel(targetAt(band, stacks ? `${id}_${depth}` : id))) cancel();
}

async function finishRelation(head) {
  const { band, column, target } = attached;
  const own = idOf([placeAt(column)]);
  cancel();
  if (isDependency(band)) {
    const title = `Relation of ${textAt(column)} to ${textAt(head)}`;
    if (head !== column) await edit.reattach(targetAt(band, own), placeAt(head), title);
  } else if (target) {
    await edit.moveRelation(target, `${target.id.split("~")[0]}~${placeAt(head)}`);
  } else if (head !== column) {
    await edit.relabel(targetAt(band, `${own}~${placeAt(head)}`));
  }
}

/** A click on a word adds it to a span; Enter goes straight on to the span's label. */
function chooseWord(byKey) {
  const [band, column] = [chosenBand(), currentColumn()];
  if (attached) return finishRelation(column);
  if (!edits() || (band.dataset.kind === "token" && !selected.size && !resized)) return relabel();
  if (band.dataset.kind === "relation" && !selected.size && !resized) {
    attached = { band, column };
    return show();
  }
  if (!byKey || !selected.size) toggle(column);
  return byKey && finishSpan();
}

function mayDecide() {
  return edits() || "suggests" in drawing().dataset;
}

command("choose-word", (word) => {
  moveTo(word);
  return mayDecide() && chooseWord(false);
});

command("choose-figure", (element) => {
  cancel();
  moveTo(element);
  return mayDecide() && relabel();
});

command("confirm", () => (current().matches(".word") || attached ? chooseWord(true) : relabel()));
command("label-figure", relabel);
command("cancel", cancel);
command("remove", () => edit.remove(targetOf(figure())));
command("flag-figure", () => edit.flag(targetOf(figure())));
command("pin-figure", () => pin(bandOf(figure()).dataset.layerUrl, figure().dataset.id));

command("select-word", () => {
  attached = null;
  moveTo(wordAt(currentColumn()));
  toggle(currentColumn());
  step(1);
});

command("resize", () => {
  const span = figure();
  cancel();
  resized = targetOf(span);
  columnsOf(span).forEach((column) => selected.add(column));
  moveTo(wordAt(currentColumn()));
});

command("reattach", () => {
  const band = relations();
  const target = bandOf(current()) === band ? targetOf(current()) : null;
  cancel();
  attached = { band, column: currentColumn(), target };
  moveTo(wordAt(currentColumn()));
});

command("make-root", () => {
  const [band, column] = [dependencies(), currentColumn()];
  const target = targetAt(band, idOf([placeAt(column)]));
  const old = band.querySelector(`.figure:not([data-anchor], [data-id="${target.id}"])`);
  const title = old
    ? `Relation of the old root ${textAt(columnsOf(old)[0])} to ${textAt(column)}`
    : `Relation of the root ${textAt(column)}`;
  cancel();
  return edit.makeRoot(target, placeAt(column), old && targetOf(old), title);
});

function drag(from, to) {
  const band = chosenBand();
  moveTo(wordAt(to));
  if (band.dataset.kind === "relation" && !resized) {
    attached = { band, column: to };
    return finishRelation(from);
  }
  selected.clear();
  const [first, last] = [Math.min(from, to), Math.max(from, to)];
  for (let column = first; column <= last; column++) selected.add(column);
  show();
  return (resized || band.dataset.kind === "span") && finishSpan();
}

document.addEventListener("pointerdown", ({ target }) => (dragStart = target.closest(".word")));

document.addEventListener("pointerup", ({ target }) => {
  const [start, end] = [dragStart, target.closest(".word")];
  if (!start || !end || start === end || !edits()) return;
  inTurn(() => drag(columnsOf(start)[0], columnsOf(end)[0]));
});

let layer, start;

whenMoved(show);
onPage(({ isNew }) => {
  if (!drawing()) return;
  const isSwitched = layer !== chosenBand().dataset.layer;
  layer = chosenBand().dataset.layer;
  if (!isNew && drawing().dataset.start === start) {
    return moveTo(isSwitched ? wordAt(currentColumn()) : current());
  }
  // The view opens on the occurrence in its address, or on that one's first word.
  start = drawing().dataset.start;
  selected.clear();
  resized = attached = null;
  const firstWord = drawing().querySelector(`.word[data-place="${start.split(/\D/)[1]}"]`);
  moveTo(chosenBand().querySelector(`[data-id="${start}"]`) ?? firstWord);
  reveal("center");
});
