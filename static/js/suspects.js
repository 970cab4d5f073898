// The queue of suspects: accepting repairs, whole or in part.

import { request, write } from "./api.js";
import { confirmPreview } from "./bulk.js";
import { command } from "./page.js";
import { andMoveOn, decideOne, isOneRow } from "./relabelling.js";
import { currentRow, rowInView } from "./rows.js";
import { focusOn, target } from "./selection.js";

const ASK_EVERY_MILLISECONDS = 2000;

const suspectOf = (element) => element.closest(".suspect");

async function acceptAfterPreview(url, previewPath, body) {
  const confirmed = await confirmPreview(url + previewPath, body);
  return confirmed && write("POST", `/api${url}`, { repairs: confirmed.chosen });
}

command("accept", (button) => {
  focusOn(button);
  const [chosen, { number, repairsUrl }] = [target(), button.dataset];
  // Only the cursor's row shows its whole repair.
  if (!isOneRow(chosen) || chosen.shown[0] !== currentRow()) {
    if (number) throw new Error("That key takes one row's suggestion. Press Esc first.");
    const repairs = chosen.records.map(({ list }) => list.repair);
    return andMoveOn(chosen, () => acceptAfterPreview(repairsUrl, "/preview", { repairs }));
  }
  const suspect = suspectOf(currentRow());
  if (number) {
    const other = suspect.querySelector(`[data-repair][data-number="${number}"]`);
    if (!other) throw new Error("There is no such suggestion here. Press l for any label.");
    return decideOne(chosen, { action: "accept", repair: other.dataset.repair });
  }
  const leave = [...suspect.querySelectorAll("[name=part]:not(:checked)")].map(({ value }) => value);
  return decideOne(chosen, { action: "accept", repair: suspect.dataset.repair, leave });
});

command("toggle-part", ({ dataset }) => {
  suspectOf(rowInView()).querySelector(`[name=part][data-number="${dataset.number}"]`)?.click();
});

command("correct-alike", ({ dataset }) => acceptAfterPreview(dataset.repairsUrl, "/alike/preview"));

// A part that was left out of one repair must not stay out of the one that takes its place.
document.addEventListener("htmx:before:swap", () => {
  document.querySelectorAll("[name=part]").forEach((box) => (box.checked = true));
});

// Asking keeps the other layers' training going. Rows never move unasked.
setInterval(async () => {
  const note = document.querySelector("#waiting[data-url]");
  const answer = note && (await request("GET", note.dataset.url).catch(() => null));
  if (answer?.status !== 200 || (await answer.json()).waiting.length) return;
  note.textContent = "All layers are ready. They join as you go on.";
  delete note.dataset.url;
}, ASK_EVERY_MILLISECONDS);
