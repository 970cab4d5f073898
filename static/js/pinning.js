// Pinning an occurrence to the guidelines.

import { write } from "./api.js";

/** Without `labels`, it becomes an example of its own label. */
export function pin(layerUrl, id, labels) {
  return write("POST", `/api${layerUrl}/pins`, { id, labels });
}
