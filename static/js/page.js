// Showing the page anew, moving on, and doing one thing at a time.

import htmx from "../vendor/htmx/htmx.esm.min.js";

const POLL_MILLISECONDS = 400;
const MILLISECONDS_FOR_A_LETTER = 70;
const pageListeners = [];
const commands = new Map();
let work = Promise.resolve();
let poll;

// What the user has unfolded stays so when the page is shown anew.
htmx.config.morphIgnore.push("open");

/** Run now, and again whenever the page has been shown anew. */
export function onPage(listener) {
  pageListeners.push(listener);
  listener();
}

/** Handle clicks on, and the keys of, elements with data-do="name". */
export function command(name, handler) {
  commands.set(name, handler);
}

export function runCommand(element) {
  return commands.get(element.dataset.do)?.(element);
}

/** Quick typing must act on the page as the previous key left it, so everything queues here. */
export function inTurn(task) {
  work = work.then(task).catch((error) => toast(error.message, true, error.actions));
  return work;
}

export async function refresh(url = document.getElementById("page").dataset.refresh) {
  await htmx.ajax("GET", url, { target: "#page", select: "#page", swap: "outerMorph" });
}

export function go(url, message) {
  if (message) sessionStorage.setItem("toast", message);
  location.assign(url);
  return new Promise(() => {}); // keys that are still queued were meant for the page that is left
}

let toastTimer;

/** `actions` have the `id` and `url` of those that the message names as #id. */
export function toast(message, failed = false, actions = []) {
  const element = document.getElementById("toast");
  const linked = (part) => {
    const href = actions.find(({ id }) => part === `#${id}`)?.url;
    return href ? Object.assign(document.createElement("a"), { href, textContent: part }) : part;
  };
  element.replaceChildren(...(message ?? "").split(/(#\d+)/).filter(Boolean).map(linked));
  element.classList.toggle("failed", failed);
  clearTimeout(toastTimer);
  const toRead = element.textContent.length * MILLISECONDS_FOR_A_LETTER;
  if (message) toastTimer = setTimeout(() => toast(""), Math.max(failed ? 10000 : 4000, toRead));
}

document.addEventListener("htmx:after:swap", () => pageListeners.forEach((listener) => listener()));

// A page that the browser brings back from its memory may show labels that have since changed.
addEventListener("pageshow", (event) => event.persisted && location.reload());

onPage(() => {
  clearTimeout(poll);
  const onward = document.querySelector("[data-follow]");
  if (onward) location.replace(onward.href);
  if (document.querySelector("[data-poll]")) {
    poll = setTimeout(() => inTurn(() => refresh()), POLL_MILLISECONDS);
  }
});

command("go-back", () => history.back());

toast(sessionStorage.getItem("toast"));
sessionStorage.removeItem("toast");
