// A bulk edit: its preview first, then the change.

import { request, write } from "./api.js";

const dialog = document.getElementById("confirmation");
/** Fetches the preview that is open, from some row on. */
let fetchPreview;

function valuesOf(state) {
  return [...dialog.querySelectorAll(`input[name=change]${state}`)].map(({ value }) => value);
}

const unticked = () => valuesOf(":not(:checked)");
const countLeft = () => Number(dialog.querySelector("form").dataset.count) - unticked().length;

dialog.addEventListener("change", () => {
  dialog.querySelector("#count-left").textContent = countLeft().toLocaleString("en");
  dialog.querySelector("button[value=yes]").disabled = countLeft() === 0;
});

dialog.addEventListener("click", async ({ target: button }) => {
  if (!button.matches("[data-more]")) return;
  button.disabled = true;
  try {
    const text = await fetchPreview(button.dataset.more);
    const more = new DOMParser().parseFromString(text, "text/html");
    const stamps = [more, dialog].map((root) => root.querySelector("form").dataset.stamp);
    if (stamps[0] !== stamps[1]) throw new Error("These rows have changed. Cancel, and look again.");
    button.replaceWith(...more.querySelector(".to-change").children);
  } catch (error) {
    button.textContent = error.message;
  }
});

/** Resolves to null, or to how many rows were confirmed, those `chosen`, and those to `leave`. */
export async function confirmPreview(url, body) {
  fetchPreview = async (offset) => {
    const address = new URL(url, location);
    if (offset) address.searchParams.set("offset", offset);
    return (await request("POST", address, body)).text();
  };
  dialog.innerHTML = await fetchPreview();
  dialog.returnValue = "";
  document.dispatchEvent(new Event("previewing"));
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  const { stamp } = dialog.querySelector("form").dataset;
  const answer = { stamp, count: countLeft(), chosen: valuesOf(":checked"), leave: unticked() };
  dialog.replaceChildren();
  return dialog.returnValue === "yes" ? answer : null;
}

/** `url` is a page's, with a twin in the API. Resolves to whether the edit was made. */
export async function editInBulk(url, edit) {
  const preview = new URL(url, location);
  preview.pathname += "/preview";
  const confirmed = await confirmPreview(preview, edit);
  if (!confirmed) return false;
  const { count, stamp } = confirmed;
  const leave = [...(edit.leave ?? []), ...confirmed.leave];
  await write("POST", `/api${url}`, { ...edit, count, stamp, ...(leave.length && { leave }) });
  return true;
}
