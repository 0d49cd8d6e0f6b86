/**
 * Loads each key once. A failure is forgotten, so that the next call tries again.
 *
 * @template K, V
 * @param {(key: K) => Promise<V>} load
 * @returns {(key: K) => Promise<V>}
 */
export function cached(load) {
  /** @type {Map<K, Promise<V>>} */
  const known = new Map();
  return (key) => {
    let value = known.get(key);
    if (!value) {
      value = load(key);
      known.set(key, value);
      value.catch(() => known.delete(key));
    }
    return value;
  };
}

/**
 * The metric of this name, with the index under which its values are stored.
 *
 * @param {import("./types.js").Model} model
 * @param {string} name
 */
export function storedMetric(model, name) {
  const index = model.metrics.findIndex((metric) => metric.name === name);
  const metric = model.metrics[index];
  if (!metric || metric.kind === "unsupported") {
    throw new Error(`The metric ${name} has no values.`);
  }
  return { index, metric };
}
