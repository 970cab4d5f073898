// The form that writes a guideline's note.
//
// Until its text is changed, it shows the saved note of whichever labels it names. Changed text is
// a draft: nothing replaces it, and it outlasts a reload. A saved note that the draft did not start
// from is shown under it, so the note that the server is told to expect is always one on the screen.

import { request } from "./api.js";
import { command, inTurn, onPage } from "./page.js";

const LABELS_OFFERED = 300;
const DRAFT_KEY = `guideline draft at ${location.pathname}${location.search}`;

const form = document.getElementById("guideline-form");
const { layer, note, expected_note: expected, save, discard } = form.elements;
const labelFields = [...form.elements.labels];
const keptFields = [layer, ...labelFields, note];
const otherNote = document.getElementById("other-note");

/** The saved note that the text started from. */
let original = note.defaultValue;
/** The text that was last sent: typing may go on while it is being saved. */
let sent;

const layerApi = () => layer.selectedOptions[0].dataset.url;
const subjectKey = (name, labels) =>
  JSON.stringify([name, ...new Set(labels.filter(Boolean).sort())]);

function savedNote() {
  const subject = subjectKey(layer.value, labelFields.map((field) => field.value));
  const article = [...document.querySelectorAll("article.guideline")].find(
    ({ dataset }) => subjectKey(dataset.layer, JSON.parse(dataset.labels)) === subject,
  );
  return article?.querySelector(".message")?.textContent ?? "";
}

function update() {
  const saved = savedNote();
  if (note.value.trim() === saved) original = saved;
  else if (note.value.trim() === original) note.value = original = saved;
  else if (sent === saved) original = saved;
  const isDraft = note.value.trim() !== original;
  const replaces = saved !== "" && saved !== original;

  form.dataset.api = `PUT ${layerApi()}/guidelines`;
  expected.value = saved;
  note.required = !saved;
  otherNote.hidden = !replaces;
  otherNote.querySelector(".message").textContent = replaces ? saved : "";
  save.textContent = replaces ? "Replace the note" : "Save the note";
  discard.hidden = !isDraft;

  const values = keptFields.map((field) => field.value);
  if (isDraft) sessionStorage.setItem(DRAFT_KEY, JSON.stringify({ original, values }));
  else sessionStorage.removeItem(DRAFT_KEY);
}

function restoreDraft() {
  const draft = JSON.parse(sessionStorage.getItem(DRAFT_KEY));
  if (!draft) return;
  original = draft.original;
  keptFields.forEach((field, index) => (field.value = draft.values[index]));
  layer.selectedIndex = Math.max(layer.selectedIndex, 0); // an update may have removed its layer
  form.closest("details").open = true;
}

async function offerLabels() {
  const response = await request("GET", `${layerApi()}/labels?limit=${LABELS_OFFERED}`);
  const { items } = await response.json();
  labelFields[0].list.replaceChildren(...items.map(({ label }) => new Option("", label)));
}

command("discard-draft", () => {
  note.value = original;
  update();
});

form.addEventListener("input", update);
form.addEventListener("submit", () => (sent = note.value.trim()));
layer.addEventListener("change", () => inTurn(offerLabels));

// Not by `autofocus`, which would take the keys again whenever the page is shown anew.
if (labelFields[0].defaultValue) note.focus();
restoreDraft();
onPage(update);
inTurn(offerLabels);
