import { aggregationPanel } from "./aggregation-panel.js";
import { boxPanel } from "./box-panel.js";
import { coursePanel } from "./course-panel.js";
import { flamePanel } from "./flame-panel.js";
import { heatPanel } from "./heat-panel.js";
import { messagePanel } from "./message-panel.js";
import { processPanel } from "./process-panel.js";
import { scalingPanel } from "./scaling-panel.js";
import { scatterPanel } from "./scatter-panel.js";

/** @type {import("./types.js").Panel[]} */
export const callPanels = [flamePanel, coursePanel, scalingPanel];

/** @type {import("./types.js").Panel[]} */
export const systemPanels = [
  boxPanel,
  heatPanel,
  scatterPanel,
  messagePanel,
  aggregationPanel,
  processPanel,
];
