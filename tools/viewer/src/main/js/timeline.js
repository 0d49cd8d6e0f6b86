// The timeline's section of the page, and what it says while it has nothing to draw.

/** @import { TimelineSource, TimelineStatus } from "./timeline-types.js" */
import { note } from "./chart-parts.js";
import { el } from "./dom.js";
import { TimelineLanes } from "./timeline-lanes.js";

const POLL_MS = 150;

/** @type {TimelineStatus} */
const EXPORTED = {
  state: "absent",
  text: "An exported page holds no timeline. Run the program with coda run --trace, and open its directory with coda view.",
  progress: 0,
};

export class Timeline {
  #element = /** @type {HTMLElement} */ (document.getElementById("timeline"));
  #page;
  #source;
  #url;
  /** @type {TimelineLanes | undefined} */
  #lanes;

  /**
   * @param {import("./pane.js").Page} page
   * @param {TimelineSource | undefined} source
   * @param {TimelineStatus | undefined} status
   * @param {import("./url-writer.js").UrlWriter} url
   */
  constructor(page, source, status = EXPORTED, url) {
    this.#page = page;
    this.#source = source;
    this.#url = url;
    this.#follow(status);
  }

  draw() {
    if (!this.#element.hidden) this.#lanes?.draw();
  }

  /** @param {TimelineStatus} [known] Is shown, and so is each later one until the index is ready. */
  async #follow(known) {
    const source = this.#source;
    this.#lanes = undefined;
    this.#element.dataset.busy = "true";
    try {
      let status = known ?? (await source?.status()) ?? EXPORTED;
      for (; source && status.state === "indexing"; status = await source.status()) {
        const bar = Object.assign(el("progress"), {
          value: status.progress,
          ariaLabel: "Indexing",
        });
        this.#say("indexing", note("Indexing the trace, which is needed only once…"), bar);
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      }
      if (!source || status.state !== "ready") {
        this.#say(status.state, note(status.text));
        this.#element.dataset.busy = "false";
        return;
      }
      const outline = await source.outline();
      this.#say("ready");
      const fail = (/** @type {unknown} */ error) => this.#fail(error);
      const parts = { page: this.#page, source, outline, url: this.#url, fail };
      this.#lanes = new TimelineLanes(this.#element, parts);
      this.draw();
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @param {unknown} error */
  async #fail(error) {
    this.#lanes = undefined;
    // The server rebuilds an index in which it has found damage.
    const status = await this.#source?.status().catch(() => undefined);
    if (status?.state === "indexing") return this.#follow(status);
    const retry = Object.assign(el("button", "", "Try again"), { onclick: () => this.#follow() });
    this.#say("failed", note(error instanceof Error ? error.message : String(error)), retry);
    this.#element.dataset.busy = "false";
  }

  /**
   * @param {TimelineStatus["state"]} state
   * @param {...HTMLElement} content
   */
  #say(state, ...content) {
    this.#element.dataset.state = state;
    this.#element.replaceChildren(...content);
  }
}
