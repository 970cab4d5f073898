// Settling the flag in the current row by a key.

import { activate } from "./forms.js";
import { command } from "./page.js";
import { rowInView } from "./rows.js";

command("settle-flag", ({ dataset }) => {
  const button = rowInView().querySelector(`[data-choice="${dataset.choice}"]`);
  if (!button) throw new Error("That cannot be done here. Press Enter to open the sentence.");
  return activate(button);
});
