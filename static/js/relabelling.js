// Decisions and corrections on the rows of a concordance.

import { request, write } from "./api.js";
import { editInBulk } from "./bulk.js";
import { pin } from "./guidelines.js";
import { command } from "./page.js";
import { pickLabel } from "./picker.js";
import { clearSelection, currentRow, listOf, moveTo, rowAfter, selection } from "./rows.js";

/** What the row shows, so that the server refuses the edit if that has changed since. */
function seenOn({ dataset }) {
  return { expected_label: dataset.label, expected_head: dataset.head && Number(dataset.head) };
}

function decisionOn(row, decision) {
  const url = `/api${listOf(row).layerUrl}/occurrences/${row.dataset.id}/decision`;
  return ["POST", url, { ...decision, ...seenOn(row), in_queue: "queue" in listOf(row) }];
}

/** Decide the selected rows, or else the current one, and move on to the next. */
export async function decide(decision) {
  const chosen = selection().rows.length ? selection().rows : [editableRow()];
  const next = rowAfter(chosen.at(-1))?.id;
  for (const row of chosen.slice(0, -1)) await request(...decisionOn(row, decision));
  const answer = await write(...decisionOn(chosen.at(-1), decision));
  clearSelection();
  moveTo(document.getElementById(next) ?? currentRow());
  return answer;
}

export async function relabel(label, isNew = false) {
  if (document.querySelector("[data-suggest-only]")) return decide({ action: "flag", label });
  const { rows, group } = selection();
  if (rows.length < 2 && !(group?.count > 1)) {
    const { dataset } = rows[0] ?? editableRow();
    const isSame = dataset.label === label;
    if (isSame && "structure" in dataset) {
      throw new Error("It is the tree that differs here. Press o to change it, or g to keep it.");
    }
    return decide(isSame ? { action: "keep" } : { action: "relabel", label, new_label: isNew });
  }
  const { bulkUrl, layer, type, search } = listOf(rows[0]);
  if (rows.some((row) => listOf(row).layer !== layer)) {
    throw new Error("These rows are on several layers, so one label cannot serve them all.");
  }
  const seen = rows.map((row) => ({ id: row.dataset.id, ...seenOn(row) }));
  const which = group ? { type, search, having: group.group } : { occurrences: seen };
  const next = rowAfter(rows.at(-1))?.id;
  if (!(await editInBulk(bulkUrl, { label, ...which }))) return;
  clearSelection();
  moveTo(document.getElementById(next) ?? currentRow());
}

function editableRow() {
  const row = currentRow();
  if (!row) throw new Error("There is no row here.");
  if ("editable" in row.dataset) return row;
  throw new Error("This row cannot be changed here. Press o to open its sentence.");
}

command("keep", () => decide({ action: "keep" }));
command("flag", () => decide({ action: "flag" }));
command("pin", () => {
  const { layerUrl, pinTo } = listOf(currentRow());
  return pin(layerUrl, currentRow().dataset.id, JSON.parse(pinTo ?? "[]"));
});
command("relabel", (button) => relabel(button.dataset.label));

command("pick-label", async (button) => {
  if (button.closest(".row") && !selection().rows.includes(currentRow())) clearSelection();
  const row = selection().rows[0] ?? editableRow();
  const choice = await pickLabel(listOf(row).layerUrl, ["NIL"], { id: row.dataset.id });
  if (choice) await relabel(choice.label, choice.isNew);
});
