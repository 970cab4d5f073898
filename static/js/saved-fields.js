// A box or a list that saves itself shows what the server has, also after a refusal.

import { inTurn, onPage } from "./page.js";

/** The forms whose change is still waiting for its turn. */
const unsent = new Set();

function showSaved() {
  for (const { form } of document.querySelectorAll("[data-saves]")) {
    if (!unsent.has(form)) form.reset();
  }
}

// forms.js has heard the change first, so this turn comes after the one that sends it.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-saves]")) return;
  unsent.add(target.form);
  inTurn(() => {
    unsent.delete(target.form);
    showSaved();
  });
});

onPage(showSaved);
