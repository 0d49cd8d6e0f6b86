/** Prints a benchmark's table. Each row is a name, its milliseconds, and their target. */
export function printTimes(rows) {
  const lines = rows.map(([what, times, target]) => {
    const all = times.toSorted((a, b) => a - b);
    const [median, worst] = [all[all.length >> 1], all.at(-1)].map(Math.round);
    return `| ${what} | ${all.length} | ${median} | ${worst} | ${target} |`;
  });
  const head = ["| | Samples | Median, ms | Worst, ms | Target, ms |", "|---|---|---|---|---|"];
  process.stdout.write(`${[...head, ...lines].join("\n")}\n`);
}
