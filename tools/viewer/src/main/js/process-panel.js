/** @import { Panel, Process } from "./types.js" */
import { chartTable, linkButton, note } from "./chart-parts.js";
import { el } from "./dom.js";
import { formatPercent, formatValue } from "./format.js";
import { viewFrame } from "./location-chart.js";
import { isSum } from "./location-values.js";
import { processLabel, rankCount, ranksIn, ranksText, roleOf, summedRanks } from "./processes.js";

const MOST_ROWS = 128;
const SECONDS = { unit: "sec" };

/** @param {Process} process */
const distance = (process) => Number(process.attributes["Coda::distance"]);

/** @type {Panel} */
export const processPanel = {
  id: "processes",
  title: "Ranks",
  applies: (model) => model.processes.some(roleOf),
  async render(container, view) {
    const { model, metric, perLocation } = view;
    const timed = model.metrics.some(({ name, kind }) => name === "time" && kind === "real");
    const times = timed ? await view.source.totals("time") : Float64Array.of(NaN);
    const meanTime = times.reduce((sum, time) => sum + time, 0) / rankCount(model.processes);
    const { frame, format } = viewFrame(container, "processes", view);

    /** @param {Process[]} processes */
    const perRank = (processes) => {
      const ids = processes.flatMap((process) => process.locations);
      const sum = ids.reduce((total, id) => total + perLocation[id], 0);
      return format(isSum(metric) ? sum / rankCount(processes) : NaN);
    };
    /** @param {Process} process */
    const row = (process) => [
      el(
        "div",
        "",
        linkButton(processLabel(process), () => view.selectLocation(process.locations[0])),
        el("small", "", summedRanks(process)),
      ),
      process.attributes["Coda::cluster"] ?? "",
      perRank([process]),
      el(
        "div",
        "",
        formatValue(distance(process), SECONDS),
        el("small", "", distance(process) >= 0 ? formatPercent(distance(process) / meanTime) : ""),
      ),
    ];
    /**
     * @param {string} title
     * @param {string} role
     */
    const table = (title, role) => {
      const all = model.processes
        .filter((process) => roleOf(process)?.text === role)
        .sort((a, b) => distance(b) - distance(a) || ranksIn(b) - ranksIn(a));
      if (all.length === 0) return "";
      const cut = all.length > MOST_ROWS ? `, of which ${MOST_ROWS} are listed` : "";
      return chartTable(
        `${title}: ${ranksText(rankCount(all))}${cut}`,
        ["Process", "Cluster", "Per rank", "Distance"],
        all.slice(0, MOST_ROWS).map(row),
      );
    };
    frame.append(
      note(
        `The mean rank has ${perRank(model.processes)} here. A distance is from usual behaviour, over the whole run, and its percentage is of a rank's mean time, ${formatValue(meanTime, SECONDS)}. An outlier with a small one is only the end of the noise.`,
      ),
      table("Outliers", "outlier"),
      table("Summed", "aggregated"),
      table("Representatives", "representative"),
      table("Always kept", "root"),
    );
  },
};
