// A bulk edit: its preview first, then the change.

import { request, write } from "./api.js";

/** `url` is a page's, with a twin in the API. Resolves to whether the edit was made. */
export async function editInBulk(url, edit) {
  const preview = new URL(url, location);
  preview.pathname += "/preview";
  const dialog = document.getElementById("confirmation");
  dialog.innerHTML = await (await request("POST", preview, edit)).text();
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  const count = Number(dialog.querySelector("form").dataset.count);
  dialog.replaceChildren();
  if (dialog.returnValue !== "yes") return false;
  await write("POST", `/api${url}`, { ...edit, count, new_label: true });
  return true;
}
