// The charts, grouped by the question that they answer.

import { aggregationPanel } from "./aggregation-panel.js";
import { boxPanel } from "./box-panel.js";
import { coursePanel } from "./course-panel.js";
import { flamePanel } from "./flame-panel.js";
import { heatPanel } from "./heat-panel.js";
import { messagePanel } from "./message-panel.js";
import { processPanel } from "./process-panel.js";
import { scalingPanel } from "./scaling-panel.js";
import { scatterPanel } from "./scatter-panel.js";
import { sourcePanel } from "./source-panel.js";

/** @typedef {import("./types.js").Panel} Panel */

/** @type {Panel} It has a section of its own, which outlives a change of the selection. */
export const timelinePanel = {
  id: "timeline",
  title: "Timeline",
  applies: () => true,
  render() {},
};

/** @type {{question: string, panels: Panel[]}[]} */
export const QUESTIONS = [
  { question: "Where is the time?", panels: [flamePanel, sourcePanel] },
  {
    question: "Who is slow?",
    panels: [boxPanel, heatPanel, scatterPanel, aggregationPanel, processPanel],
  },
  { question: "When?", panels: [timelinePanel, coursePanel] },
  { question: "Who talks to whom?", panels: [messagePanel] },
  { question: "Does it scale?", panels: [scalingPanel] },
];
