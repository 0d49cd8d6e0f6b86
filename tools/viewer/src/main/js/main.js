// Starts the page, and ties the viewer to the URL, the theme and the keyboard.

import { drawDiagnosis, drawNoDiagnosis, drawPageNotes } from "./diagnosis.js";
import { el } from "./dom.js";
import { focusDiagnosis } from "./evidence.js";
import { drawHeader } from "./header.js";
import { chooser } from "./pane.js";
import { openSource } from "./source.js";
import { enableSplitters } from "./splitters.js";
import { Timeline } from "./timeline.js";
import { UrlWriter } from "./url-writer.js";
import { Viewer } from "./viewer.js";

const THEME_NAMES = { auto: "System theme", light: "Light", dark: "Dark" };

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const message = /** @type {HTMLElement} */ (document.getElementById("message"));

/** @param {string} theme */
function applyTheme(theme) {
  const system = prefersDark.matches ? "dark" : "light";
  document.documentElement.dataset.theme = theme === "auto" ? system : theme;
}

/** @param {string} text Empty for none. @param {() => void} [retry] */
function showMessage(text, retry) {
  message.hidden = !text;
  message.replaceChildren(...(text ? [el("span", "", text)] : []));
  if (retry) message.append(Object.assign(el("button", "", "Try again"), { onclick: retry }));
}

/** @param {unknown} error */
function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {unknown} error
 * @param {() => void} retry
 */
function fail(error, retry) {
  const cause = causeOf(error);
  showMessage(`The values could not be loaded, so the panes may be out of date. ${cause}`, retry);
  document.body.dataset.busy = "false";
}

/**
 * @param {Viewer} viewer
 * @param {KeyboardEvent} event
 */
function shortcut({ metrics, calls, system, charts, page }, event) {
  if (event.target === calls.search.field) {
    if (event.key === "Escape" && !calls.search.field.value) calls.pane.focus();
    return;
  }
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target instanceof HTMLSelectElement) return;
  const pane = { 1: metrics, 2: calls, 3: system }[event.key]?.pane;
  if (pane) pane.focus();
  else if (event.key === "d") focusDiagnosis();
  else if (event.key === "c") charts.focus();
  else if (event.key === "s") charts.show("source");
  else if (event.key === "/") calls.search.field.select();
  else if (event.key === "h") calls.followHotPath(page.state.middle.selected[0].data.own);
  else if (event.key === "?") document.getElementById("help")?.togglePopover();
  else return;
  event.preventDefault();
}

async function start() {
  const source = openSource();
  const [model, traced, contents] = await Promise.all([
    source.model(),
    source.timeline?.status(),
    source.contents(),
  ]);
  if (model.metrics.length === 0 || model.roots.length === 0) {
    showMessage(`${model.title} has no metrics or no call paths, so there is nothing to show.`);
    document.getElementById("screen")?.remove();
    document.body.dataset.busy = "false";
    return;
  }
  const url = new UrlWriter(() => state.toHash());
  const changed = (minor = false) => {
    draw();
    url.record(minor);
  };
  const offers = { traced: !!traced && traced.state !== "absent", hasSources: contents.sources };
  const viewer = new Viewer(model, source, changed, offers);
  const { state } = viewer.page;
  const timeline = new Timeline(viewer.page, source.timeline, traced, url);
  viewer.onHotPath = () => {
    timeline.draw();
    if (url.isWritten) url.amend();
  };
  const theme = chooser(viewer.page, "theme", "Theme", THEME_NAMES, () => "theme");
  document.getElementById("summary")?.after(theme);

  let draws = 0;
  async function draw() {
    const turn = ++draws;
    document.body.dataset.busy = "true";
    theme.value = state.get("theme");
    applyTheme(theme.value);
    try {
      viewer.evidence.draw();
      viewer.charts.arrange();
      timeline.draw();
      if (!(await viewer.draw())) return;
      showMessage("");
      document.body.dataset.busy = "false";
      await viewer.loadOtherMetrics();
    } catch (error) {
      // A later draw asks again for what it needs.
      if (turn === draws) fail(error, draw);
    }
  }

  function restore() {
    viewer.restore(location.hash);
    draw();
  }

  /** The trees do not wait for it. */
  async function diagnose() {
    try {
      const diagnosis = (await source.diagnosis?.()) ?? model;
      viewer.evidence.findings = diagnosis.findings;
      drawDiagnosis(model, diagnosis, (finding) => viewer.follow(finding));
      if (/[#&]finding=/.test(location.hash)) restore();
      else if (state.finding) draw();
      document.body.dataset.findings = "ready";
    } catch (error) {
      drawNoDiagnosis(causeOf(error), diagnose);
    }
  }

  drawHeader(viewer.page);
  drawPageNotes(contents.notes);
  enableSplitters(draw);
  addEventListener("popstate", restore);
  addEventListener("resize", draw);
  addEventListener("keydown", (event) => shortcut(viewer, event));
  prefersDark.addEventListener("change", draw);
  restore();
  await diagnose();
}

applyTheme("auto");
start().catch((error) => fail(error, () => location.reload()));
