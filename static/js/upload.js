// Uploading files and folders, with progress, which fetch() does not report.

import { go } from "./page.js";
import { toast } from "./toast.js";

const zone = document.querySelector("[data-upload-next]");

/** `files` are pairs of a path and a File. Resolves to the upload's id. */
export function upload(files, bar) {
  const wanted = files.filter(([path]) => !path.split("/").includes(".git"));
  // A form cannot carry these: a quote mark arrives as %22, and a backslash as a folder.
  const [unfit] = wanted.find(([path]) => /["\\\r\n]/.test(path)) ?? [];
  if (unfit) {
    throw new Error(`Rename ${unfit}: an uploaded name can have no backslash, quote mark or line break.`);
  }
  const form = new FormData();
  wanted.forEach(([path, file]) => form.append("files", file, path));
  return new Promise((resolve, reject) => {
    const call = new XMLHttpRequest();
    call.open("POST", "/api/uploads");
    call.responseType = "json";
    call.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / total);
    call.onloadend = () => {
      bar.hidden = true;
      if (call.status === 201) resolve(call.response.upload);
      else reject(new Error(call.response?.detail ?? "The upload broke off. Try again."));
    };
    bar.hidden = false;
    call.send(form);
  });
}

export function chosenIn(input) {
  return [...input.files].map((file) => [file.webkitRelativePath || file.name, file]);
}

async function filesUnder(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((done) => entry.file(done))]];
  const reader = entry.createReader();
  const found = [];
  for (let batch; (batch = await new Promise((done) => reader.readEntries(done))).length; ) {
    found.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
  return found;
}

/** As on the command line, the files of one folder are named by their paths within it. */
export function withoutFolder(files) {
  const [folder, ...rest] = files[0][0].split("/");
  const isOneFolder = rest.length && files.every(([path]) => path.startsWith(`${folder}/`));
  if (!isOneFolder) return { files, name: "" };
  return { files: files.map(([path, file]) => [path.slice(folder.length + 1), file]), name: folder };
}

async function start(chosen) {
  try {
    if (!chosen.length) throw new Error("There are no files in this.");
    const most = Number(zone.dataset.mostBytes);
    if (chosen.reduce((sum, [, file]) => sum + file.size, 0) > most) {
      throw new Error(`This is larger than the limit of ${most / 2 ** 20} MB.`);
    }
    const { files, name } = withoutFolder(chosen);
    const id = await upload(files, zone.querySelector("progress"));
    go(zone.dataset.uploadNext + id + (name && `?${new URLSearchParams({ name })}`));
  } catch (error) {
    toast(error.message, true);
  }
}

if (zone) {
  zone.addEventListener("change", ({ target }) => start(chosenIn(target)));
  zone.addEventListener("dragleave", () => zone.classList.remove("dragging"));
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("dragging");
  });
  zone.addEventListener("drop", async (event) => {
    event.preventDefault();
    zone.classList.remove("dragging");
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
    start((await Promise.all(entries.filter(Boolean).map(filesUnder))).flat());
  });
  zone.dataset.ready = "";
}
