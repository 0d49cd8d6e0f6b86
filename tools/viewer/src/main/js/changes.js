// Says when the served file has changed, and offers the new one. FileWatch.java finds out.

import { el } from "./dom.js";

/** @typedef {{text?: string, frozen?: boolean, offered?: boolean}} Change Empty for none. */

const INTERVAL_MS = 1500;

/** The rest of the address selects by ids, which mean something else in another file. */
function showNewOne() {
  const theme = new URLSearchParams(location.hash.slice(1)).get("theme");
  const hash = theme ? `#${new URLSearchParams({ theme })}` : "";
  history.replaceState(null, "", location.pathname + hash);
  location.reload();
}

/** @param {Change} change */
function show({ text, frozen, offered }) {
  document.getElementById("changed")?.remove();
  if (!text) return;
  const banner = Object.assign(el("div", "", el("span", "", text)), { id: "changed" });
  banner.role = "alert";
  const button = Object.assign(el("button", "", "Show the new one"), { onclick: showNewOne });
  if (offered) banner.append(button);
  const header = document.querySelector("body > header");
  header?.after(banner);
  if (!frozen) return;
  // Otherwise a click would change one pane, and leave the next with another selection's values.
  for (const part of document.body.children) {
    if (part !== header && part !== banner) part.setAttribute("inert", "");
  }
  document.body.classList.add("frozen");
  button.focus();
}

/**
 * Keeps asking while the page is in sight.
 *
 * @param {() => Promise<Change>} ask
 * @returns {() => Promise<void>} Asks at once.
 */
export function watchChanges(ask) {
  let shown = "{}";
  let asking = false;
  async function check() {
    // A server that is gone is reported when values are needed.
    const change = await ask().catch(() => undefined);
    if (!change || JSON.stringify(change) === shown) return;
    shown = JSON.stringify(change);
    show(change);
  }
  async function poll() {
    if (document.hidden || asking) return;
    asking = true;
    await check();
    asking = false;
  }
  setInterval(poll, INTERVAL_MS);
  document.addEventListener("visibilitychange", poll);
  return check;
}
