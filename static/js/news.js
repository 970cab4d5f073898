// Says so when others have edited the corpus. Rows never move under a reviewer's hands unasked.

import { command, refresh } from "./page.js";

const ASK_EVERY_MILLISECONDS = 5000;

async function ask() {
  const url = document.getElementById("news")?.dataset.url;
  if (!url || document.hidden) return;
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) return;
  const { revision } = await response.json();
  const button = document.getElementById("news");
  if (button) button.hidden = revision <= Number(button.dataset.revision);
}

setInterval(ask, ASK_EVERY_MILLISECONDS);
document.addEventListener("visibilitychange", ask);
command("show-news", () => refresh());
