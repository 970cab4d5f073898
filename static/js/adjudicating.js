// Settling the disagreement under the cursor, or many at once.

import { write } from "./api.js";
import { editInBulk } from "./bulk.js";
import { command, onPage } from "./page.js";
import { pickLabel } from "./picker.js";
import { currentRow, dropCursor, listOf, moveTo, rowInView, rows, turnTo, undoOrRedo } from "./rows.js";

const isOpen = (row) => !row.dataset.settled;

/** The cursor never stays on a settled row by itself, where the next digit would overrule it. */
async function moveToNextOpen(id) {
  let next = rows().slice(rows().findIndex((row) => row.id === id) + 1).find(isOpen);
  const nextPage = document.getElementById("next-page");
  if (!next && nextPage) await turnTo(nextPage.href);
  next ??= rows().find(isOpen);
  return next ? moveTo(next) : dropCursor();
}

/** By the id of its action, each settlement's type and choice, which `s` repeats for that type. */
const settlements = new Map();

/** The one that `u` would take back, and so never one that is undone. */
const lastSettlement = () => settlements.get(Number(document.getElementById("undo")?.dataset.action));

async function settle(row, choice) {
  const { id, dataset } = row;
  const { type } = row.closest("[data-type]").dataset;
  const { action } = await write("POST", dataset.settleUrl, { ...choice, stamp: dataset.stamp });
  const { version, label } = choice;
  settlements.set(action, { type, version, label, as_it_stands: !version && !label });
  await moveToNextOpen(id);
}

async function settleMany(rule) {
  const id = currentRow()?.id;
  const settled = await editInBulk(document.getElementById("disagreements").dataset.ruleUrl, rule);
  if (settled && currentRow()?.dataset.settled) await moveToNextOpen(id);
}

command("choose-version", (button) => {
  const row = button.closest(".row") ?? rowInView();
  const version = row.querySelector(`[data-number="${button.dataset.number}"]`);
  if (!version) throw new Error(`This disagreement has no version ${button.dataset.number}.`);
  return settle(row, { version: version.dataset.version });
});

command("settle-as-it-stands", () => settle(rowInView(), {}));

command("settle-otherwise", async () => {
  const row = rowInView();
  const choice = await pickLabel(listOf(row).layerUrl);
  if (choice) await settle(row, { label: choice.label, new_label: choice.isNew });
});

command("redo", async (button) => {
  await undoOrRedo(button);
  if (currentRow()?.dataset.settled) await moveToNextOpen(currentRow().id);
});

command("settle-many", (button) => settleMany(JSON.parse(button.dataset.rule)));

command("settle-alike", () => {
  const section = rowInView().closest("[data-type]");
  const { type } = section.dataset;
  const last = lastSettlement();
  if (last?.type === type) return settleMany(last);
  const model = [...section.querySelectorAll("[aria-pressed=true]")].at(-1);
  if (!model) throw new Error("Settle one of this type first. The rest can then follow it.");
  return settleMany({ type, version: model.dataset.version });
});

onPage(({ isNew }) => {
  if (isNew) settlements.clear();
  document.getElementById("disagreements")?.setAttribute("data-ready", "");
});
