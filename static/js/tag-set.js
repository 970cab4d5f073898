// Filling in a tag set from a file, to be looked over before it is saved.

document.addEventListener("change", async ({ target }) => {
  if (target.id !== "tag-set-file" || !target.files.length) return;
  target.form.elements.labels.value = await target.files[0].text();
  target.value = "";
});
