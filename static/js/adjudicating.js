// Settling the disagreement under the cursor, or many at once.

import { write } from "./api.js";
import { editInBulk } from "./bulk.js";
import { command, onPage } from "./page.js";
import { pickLabel } from "./picker.js";
import { currentRow, dropCursor, listOf, moveTo, rowInView, rows, turnTo } from "./rows.js";

const isOpen = (row) => !row.dataset.settled;

/** The cursor never stays on a settled row by itself, where the next digit would overrule it. */
async function moveToNextOpen(id) {
  let next = rows().slice(rows().findIndex((row) => row.id === id) + 1).find(isOpen);
  const nextPage = document.getElementById("next-page");
  if (!next && nextPage) await turnTo(nextPage.href);
  next ??= rows().find(isOpen);
  return next ? moveTo(next) : dropCursor();
}

/** The type and the choice that were last settled, which `s` repeats for the rest of that type. */
let last = null;

async function settle(row, choice) {
  const { id, dataset } = row;
  const { type } = row.closest("[data-type]").dataset;
  await write("POST", dataset.settleUrl, { ...choice, stamp: dataset.stamp });
  last = { type, version: choice.version, label: choice.label };
  last.as_it_stands = !choice.version && !choice.label;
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

command("settle-many", (button) => settleMany(JSON.parse(button.dataset.rule)));

command("settle-alike", () => {
  const section = rowInView().closest("[data-type]");
  const { type } = section.dataset;
  if (last?.type === type) return settleMany(last);
  const model = [...section.querySelectorAll("[aria-pressed=true]")].at(-1);
  if (!model) throw new Error("Settle one of this type first. The rest can then follow it.");
  return settleMany({ type, version: model.dataset.version });
});

onPage(({ isNew }) => {
  if (isNew) last = null;
  document.getElementById("disagreements")?.setAttribute("data-ready", "");
});
