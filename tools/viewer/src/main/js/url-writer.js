// Keeps the state in the URL, and decides where Back leads.

/** Browsers refuse to change the URL as often as a held key repeats. */
const INTERVAL_MS = 100;

export class UrlWriter {
  #hash;
  #timer = 0;
  #replaced = -Infinity;

  /** @param {() => string} hash */
  constructor(hash) {
    this.#hash = hash;
    addEventListener("popstate", () => clearTimeout(this.#timer));
  }

  /** False for an address that the user has opened, until the view changes. */
  get isWritten() {
    return !!history.state;
  }

  /** @param {boolean} minor Such changes in a row, as by keys, share one entry of the history. */
  record(minor) {
    if (minor && history.state?.minor) return this.amend();
    clearTimeout(this.#timer);
    const next = this.#hash();
    if (next !== location.hash) history.pushState({ minor }, "", next);
  }

  /** Makes no entry. For what the page may do by itself, which must not block the way back. */
  amend() {
    clearTimeout(this.#timer);
    if (performance.now() - this.#replaced < INTERVAL_MS) {
      this.#timer = setTimeout(() => this.amend(), INTERVAL_MS);
      return;
    }
    const next = this.#hash();
    if (next === location.hash) return;
    this.#replaced = performance.now();
    history.replaceState(history.state ?? { minor: false }, "", next);
  }
}
