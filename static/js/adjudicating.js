// Settling the disagreement under the cursor, or many at once.

import { write } from "./api.js";
import { editInBulk } from "./bulk.js";
import { command } from "./page.js";
import { pickLabel } from "./picker.js";
import { currentRow, listOf, moveTo } from "./rows.js";

function moveToNextOpen(id) {
  const rows = [...document.querySelectorAll(".disagreement")];
  const later = rows.slice(rows.findIndex((row) => row.id === id) + 1);
  moveTo(later.find((row) => !row.dataset.settled) ?? currentRow());
}

async function settle(row, choice) {
  const { id, dataset } = row;
  await write("POST", dataset.settleUrl, { ...choice, stamp: dataset.stamp });
  moveToNextOpen(id);
}

async function settleMany(rule) {
  const id = currentRow()?.id;
  const settled = await editInBulk(document.getElementById("disagreements").dataset.ruleUrl, rule);
  if (settled && currentRow()?.dataset.settled) moveToNextOpen(id);
}

command("choose-version", (button) => {
  const row = button.closest(".row") ?? currentRow();
  const version = row?.querySelector(`[data-number="${button.dataset.number}"]`);
  if (version) return settle(row, { version: version.dataset.version });
});

command("settle-as-it-stands", () => currentRow() && settle(currentRow(), {}));

command("settle-otherwise", async () => {
  const row = currentRow();
  const choice = row && (await pickLabel(listOf(row).layerUrl));
  if (choice) await settle(row, { label: choice.label, new_label: choice.isNew });
});

command("settle-many", (button) => settleMany(JSON.parse(button.dataset.rule)));

command("settle-alike", () => {
  const section = currentRow()?.closest("[data-type]");
  const rows = [...(section?.querySelectorAll(".row") ?? [])];
  const model = rows.slice(0, rows.indexOf(currentRow()) + 1).findLast((row) => row.dataset.settled);
  if (!model) throw new Error("Settle one of this type first. The rest can then follow it.");
  return settleMany({ type: section.dataset.type, version: model.dataset.settled });
});

document.getElementById("disagreements").dataset.ready = "";
