// A form with data-reveals="field" makes a secret at its action, which is then shown once.

import { request } from "./api.js";
import { inTurn, refresh } from "./page.js";
import { toast } from "./toast.js";

async function reveal(form) {
  const fields = Object.fromEntries(new FormData(form));
  const answer = await (await request("POST", form.action, fields)).json();
  form.reset();
  await refresh();
  const dialog = document.getElementById("secret");
  const field = dialog.querySelector("input");
  field.value = answer[form.dataset.reveals];
  dialog.showModal();
  field.select();
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.reveals) {
    event.preventDefault();
    inTurn(() => reveal(form));
  } else if (event.submitter?.value === "copy") {
    document.querySelector("#secret input").select();
    // Unlike navigator.clipboard, this works without TLS.
    if (document.execCommand("copy")) toast("Copied.");
  }
});
