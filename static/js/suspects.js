// The queue of suspects: accepting repairs, whole or in part.

import { request, write } from "./api.js";
import { confirmPreview } from "./bulk.js";
import { command } from "./page.js";
import { decide } from "./relabelling.js";
import { clearSelection, currentRow, moveTo, selection } from "./rows.js";

const ASK_EVERY_MILLISECONDS = 2000;

const suspectOf = (element) => element.closest(".suspect");

async function acceptAfterPreview(url, previewUrl, body) {
  const ticked = await confirmPreview(previewUrl, body);
  if (!ticked) return;
  await write("POST", `/api${url}`, { repairs: ticked.chosen });
  clearSelection();
}

command("accept", (button) => {
  const { number, repairsUrl } = button.dataset;
  const { rows } = selection();
  if (rows.length && number) throw new Error("Press Esc first: that key takes one row's suggestion.");
  if (rows.length) {
    const repairs = rows.map((row) => suspectOf(row).dataset.repair);
    return acceptAfterPreview(repairsUrl, `${repairsUrl}/preview`, { repairs });
  }
  const suspect = suspectOf(currentRow());
  if (number) {
    const other = suspect.querySelector(`[data-repair][data-number="${number}"]`);
    if (!other) throw new Error("There is no such suggestion here. Press l for any label.");
    return decide({ action: "accept", repair: other.dataset.repair });
  }
  const leave = [...suspect.querySelectorAll("[name=part]:not(:checked)")].map(({ value }) => value);
  return decide({ action: "accept", repair: suspect.dataset.repair, leave });
});

command("toggle-part", ({ dataset }) => {
  suspectOf(currentRow()).querySelector(`[name=part][data-number="${dataset.number}"]`)?.click();
});

command("correct-alike", ({ dataset: { repairsUrl } }) => {
  return acceptAfterPreview(repairsUrl, `${repairsUrl}/alike/preview`);
});

document.addEventListener("pointerdown", ({ target }) => {
  moveTo(suspectOf(target)?.querySelector(".row"), false);
});

// Asking keeps the other layers' training going. Rows never move unasked.
setInterval(async () => {
  const note = document.querySelector("#waiting[data-url]");
  const answer = note && (await request("GET", note.dataset.url).catch(() => null));
  if (answer?.status !== 200 || (await answer.json()).waiting.length) return;
  note.textContent = "All layers are ready. They join as you go on.";
  delete note.dataset.url;
}, ASK_EVERY_MILLISECONDS);
