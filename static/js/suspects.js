// The suspects queue: accepting a suggestion, and giving its like the same label.

import { editInBulk } from "./bulk.js";
import { command } from "./page.js";
import { relabel } from "./relabelling.js";
import { clearSelection, currentRow } from "./rows.js";

command("accept", () => {
  const { suggestion } = currentRow().closest(".suspect").dataset;
  if (suggestion === undefined) throw new Error("Nothing is suggested here. Press l for a label.");
  clearSelection();
  // A lemma or a set of features may be one that the layer has never had.
  return relabel(suggestion, true);
});

command("correct-alike", ({ dataset }) => {
  const occurrences = dataset.ids.split(" ").map((id) => ({ id, expected_label: dataset.label }));
  return editInBulk(dataset.url, { label: dataset.newLabel, occurrences });
});
