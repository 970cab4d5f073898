// A bulk edit: its preview first, then the change.

import { request, write } from "./api.js";

const dialog = document.getElementById("confirmation");

function unticked() {
  return [...dialog.querySelectorAll("input[name=change]:not(:checked)")].map(({ value }) => value);
}

function countLeft() {
  return Number(dialog.querySelector("form").dataset.count) - unticked().length;
}

dialog.addEventListener("change", () => {
  dialog.querySelector("#count-left").textContent = countLeft().toLocaleString("en");
  dialog.querySelector("button[value=yes]").disabled = countLeft() === 0;
});

/** `url` is a page's, with a twin in the API. Resolves to whether the edit was made. */
export async function editInBulk(url, edit) {
  const preview = new URL(url, location);
  preview.pathname += "/preview";
  dialog.innerHTML = await (await request("POST", preview, edit)).text();
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  const [count, leave] = [countLeft(), unticked()];
  dialog.replaceChildren();
  if (dialog.returnValue !== "yes") return false;
  await write("POST", `/api${url}`, { ...edit, count, new_label: true, ...(leave.length && { leave }) });
  return true;
}
