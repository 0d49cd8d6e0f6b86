import { embeddedSource, hasEmbeddedData } from "./embedded-source.js";
import { servedSource } from "./served-source.js";

/**
 * The data inside an exported page, or else the server's.
 *
 * @returns {import("./types.js").Source}
 */
export function openSource() {
  return hasEmbeddedData() ? embeddedSource() : servedSource();
}
