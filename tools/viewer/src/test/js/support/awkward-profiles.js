// Profiles that are hard to show: with very long names, with one thread, and with 16,384.

import { readFileSync, writeFileSync } from "node:fs";
import { writeProfile } from "./profiles.js";

const PACKAGE = "org.example.laboratory.simulation.framework.numerics";
const OWNER = "AdaptiveMeshRefinementFluxSolver";
const SIGNATURE = "(double[][], java.util.concurrent.ExecutorService)";
const method = (part, name) => `${PACKAGE}.${part}.internal.${OWNER}.${name}${SIGNATURE}`;
const attribute = (key, value) => `<attr key="Coda::${key}" value="${value}"/>`;

function edited(file, edit) {
  writeFileSync(file, edit(readFileSync(file, "utf8")));
  return file;
}

/** Gives each rank messages and a course. */
const withRankFacts = (text, ranks) =>
  text.replace(
    /<process Id="(\d+)">/g,
    (tag, rank) =>
      tag +
      attribute("messages.peers", `${(Number(rank) + 1) % ranks}:5:4000`) +
      attribute("course", `1 8.0 ${(rank % 2 ? "o440" : "8g44").repeat(16)}`),
  );

/** Calls 1 and 2 differ only in the middle of their packages, 3 is inferred and 4 has three marks. */
export function longNames() {
  const time = (seconds) => [1, 1, 1, 1, 1, 1, 1, 3].map((factor) => factor * seconds);
  const file = writeProfile([
    { name: `${PACKAGE}.Application.main`, parent: -1, time: time(1) },
    {
      name: method("fluid", "computeFluxes"),
      parent: 0,
      time: time(9),
      attributes: { level: "fine" },
    },
    { name: method("solid", "computeFluxes"), parent: 0, time: time(4) },
    { name: method("solid", "interpolate"), parent: 2, time: time(3), inferred: true, visits: 0 },
    { name: method("solid", "limitSlopes"), parent: 0, time: time(2) },
    { name: "MPI_Allreduce", parent: 0, time: [9, 0, 9, 0, 9, 0, 1, 0] },
  ]);
  const marks = [
    attribute("throttled", true),
    attribute("sampled", true),
    attribute("visits_exact", false),
  ];
  return edited(file, (text) =>
    withRankFacts(text, 4)
      .replace(/(?<=limitSlopes[^<]*<\/name>)/, marks.join(""))
      .replace(/<name>rank (\d+)/g, "<name>MPI Rank $1 of the coupled atmosphere and ocean model")
      .replace(/<name>thread (\d+)/g, "<name>ForkJoinPool.commonPool-worker-$1-of-the-flux-solver"),
  );
}

export function oneThread() {
  return edited(writeProfile([{ name: "main", parent: -1, time: [1, 1] }]), (text) =>
    text.replace(/<thread Id="1">.*?<\/thread>/, "").replaceAll("1\n1</row>", "1</row>"),
  );
}

export function manyThreads() {
  const time = Array.from({ length: 16_384 }, (_, id) => 1 + (id % 97) / 100);
  return edited(writeProfile([{ name: "main", parent: -1, time }]), (text) =>
    withRankFacts(text, 8192),
  );
}
