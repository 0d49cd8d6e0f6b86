// Asks the server of `coda view`, whose side is Routes.java.

import { cached, storedMetric } from "./source-cache.js";

/**
 * @param {string} route
 * @param {RequestInit} [options]
 */
async function ask(route, options) {
  const response = await fetch(route, options).catch(() => {
    throw new Error("coda view does not answer. Check that it and the ssh tunnel still run.");
  });
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return response;
}

/** @returns {import("./types.js").Source} */
export function servedSource() {
  /** @type {(route: string) => Promise<any>} */
  const json = cached(async (route) => (await ask(route)).json());
  const model = () => json("model");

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
    const options = query && { method: "POST", body: JSON.stringify(query) };
    return (await ask(`timeline/${route}`, options)).json();
  }

  const totals = cached((/** @type {string} */ metric) => numbers("totals", metric));
  return {
    model,
    contents: () => json("contents"),
    sourceFile: async (name) => (await ask(`source/${encodeURIComponent(name)}`)).json(),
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
