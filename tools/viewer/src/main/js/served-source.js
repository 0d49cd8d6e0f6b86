// Asks the server of `coda view`, whose side is Routes.java.

import { watchChanges } from "./changes.js";
import { cached, storedMetric } from "./source-cache.js";

const READING = "Coda-Reading";
const CONFLICT = 409;

/** Which reading of the file the model is of. The server sends no values of another. */
let reading = "";
let checkChanges = async () => {};

/**
 * @param {string} route
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
async function ask(route, options) {
  const headers = reading ? { [READING]: reading } : undefined;
  const response = await fetch(route, { ...options, headers }).catch(() => {
    throw new Error("coda view does not answer. Check that it and the ssh tunnel still run.");
  });
  if (response.status === CONFLICT) await checkChanges();
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return response;
}

/** @returns {Promise<import("./types.js").Model>} */
async function loadModel() {
  const response = await ask("model");
  reading = response.headers.get(READING) ?? "";
  checkChanges = watchChanges(async () => (await ask("change")).json());
  return response.json();
}

/** @returns {import("./types.js").Source} */
export function servedSource() {
  const loading = loadModel();
  const model = () => loading;

  /**
   * @param {string} route
   * @param {string} metric
   * @param {RequestInit} [options]
   */
  async function numbers(route, metric, options) {
    const { index } = storedMetric(await model(), metric);
    return new Float64Array(await (await ask(`${route}/${index}`, options)).arrayBuffer());
  }

  /**
   * @param {string} route
   * @param {object} [query]
   */
  async function timeline(route, query) {
    await loading;
    const options = query && { method: "POST", body: JSON.stringify(query) };
    return (await ask(`timeline/${route}`, options)).json();
  }

  const totals = cached((/** @type {string} */ metric) => numbers("totals", metric));
  return {
    model,
    contents: async () => {
      await loading;
      return (await ask("contents")).json();
    },
    sourceFile: async (name) => (await ask(`source/${encodeURIComponent(name)}`)).json(),
    diagnosis: async () => (await ask("diagnosis")).json(),
    timeline: {
      status: () => timeline("status"),
      outline: () => timeline("outline"),
      picture: (query) => timeline("picture", query),
      profile: (query) => timeline("profile", query),
    },
    totals: async (metric) => (await totals(metric)).slice(),
    locations: (metric, { inclusive, exclusive }) =>
      numbers("locations", metric, {
        method: "POST",
        body: JSON.stringify({ inclusive, exclusive }),
      }),
  };
}
