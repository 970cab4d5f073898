// Uploading one annotator's files after another's. The page's address keeps the list.

import { go } from "./page.js";
import { toast } from "./toast.js";
import { chosenIn, upload, withoutFolder } from "./upload.js";

const zone = document.getElementById("annotator-files");

function annotatorsIn(input) {
  const chosen = chosenIn(input);
  if (input.webkitdirectory) return chosen.length ? [withoutFolder(chosen)] : [];
  return chosen.map(([path, file]) => ({ files: [[path, file]], name: path.replace(/(.)\.\w+$/, "$1") }));
}

zone.addEventListener("change", async ({ target }) => {
  const address = new URL(location);
  try {
    for (const { files, name } of annotatorsIn(target)) {
      address.searchParams.append("uploads", await upload(files, zone.querySelector("progress")));
      address.searchParams.append("annotators", name);
    }
    go(address);
  } catch (error) {
    toast(error.message, true);
  }
});
zone.dataset.ready = "";
