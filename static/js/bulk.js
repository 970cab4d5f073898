// A bulk edit: its preview first, then the change.

import { request, write } from "./api.js";

const dialog = document.getElementById("confirmation");

function valuesOf(state) {
  return [...dialog.querySelectorAll(`input[name=change]${state}`)].map(({ value }) => value);
}

const unticked = () => valuesOf(":not(:checked)");

function countLeft() {
  return Number(dialog.querySelector("form").dataset.count) - unticked().length;
}

dialog.addEventListener("change", () => {
  dialog.querySelector("#count-left").textContent = countLeft().toLocaleString("en");
  dialog.querySelector("button[value=yes]").disabled = countLeft() === 0;
});

/** Resolves to null, or to how many rows were confirmed, those `chosen`, and those to `leave`. */
export async function confirmPreview(url, body) {
  dialog.innerHTML = await (await request("POST", url, body)).text();
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  const answer = { count: countLeft(), chosen: valuesOf(":checked"), leave: unticked() };
  dialog.replaceChildren();
  return dialog.returnValue === "yes" ? answer : null;
}

/** `url` is a page's, with a twin in the API. Resolves to whether the edit was made. */
export async function editInBulk(url, edit) {
  const preview = new URL(url, location);
  preview.pathname += "/preview";
  const confirmed = await confirmPreview(preview, edit);
  if (!confirmed) return false;
  const { count, leave } = confirmed;
  await write("POST", `/api${url}`, { ...edit, count, new_label: true, ...(leave.length && { leave }) });
  return true;
}
