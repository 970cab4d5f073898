// What every page needs. An element with data-module="name" brings in name.js as well.

import "./forms.js";
import "./keys.js";
import "./relabelling.js";
import { inTurn, onPage } from "./page.js";

onPage(() => {
  for (const element of document.querySelectorAll("[data-module]")) {
    inTurn(() => import(`./${element.dataset.module}.js`)); // keys wait until it is there
  }
});
