// The page's own code, on an exported page's data, gives the numbers and findings of coda report.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { before, describe, test } from "node:test";
import { callerTree, flatTree } from "../../main/js/call-trees.js";
import { embeddedSource } from "../../main/js/embedded-source.js";
import { alone, MetricValues, metricTree, termsOf, wholeOf } from "../../main/js/metric-values.js";
import { unite } from "../../main/js/path-values.js";
import { coda, scratch } from "./support/coda.js";
import { checkout, needs, shared } from "./support/prerequisites.js";
import { writeProfile } from "./support/profiles.js";

function profilesIn(directory) {
  return readdirSync(directory, { recursive: true })
    .filter((name) => /\.cube(x|\.gz)?$/.test(name) && !name.includes("runs/"))
    .map((name) => path.join(directory, name));
}

function assertSame(shown, reported, what, scale = 0) {
  const close = Math.abs(shown - reported) <= 1e-9 * (Math.abs(reported) + Math.abs(scale));
  if (reported === null ? Number.isNaN(shown) : close) return;
  assert.fail(`${what}: the page has ${shown}, and the report ${reported}`);
}

const own = (ids) => ({ inclusive: [], exclusive: ids });
const withCallees = (ids) => ({ inclusive: ids, exclusive: [] });

/** The report joins a method's measured and inferred regions, and so its overloads. */
const method = (name) => name.replace(/(?<=.)\(.*/, "");

/** For each view of the report, how to find its numbers on the page. */
const VIEWS = {
  tree({ report, along, values, whole, totals }) {
    assertSame(along.total.value(), report.total, "total");
    const top = totals.get(whole.plus[0].name);
    const ofTotal = values.whole(whole);
    if (top !== undefined && !Number.isNaN(ofTotal)) assertSame(ofTotal, top, "100%");
    const selected = along.hasShares ? along.total.value() : NaN;
    for (const row of report.rows) {
      for (const [key, paths] of Object.entries({ inclusive: withCallees, exclusive: own })) {
        const value = along.of(paths(row.call_paths)).value();
        assertSame(value, row[key], `${key} of ${row.region}`, report.total);
        assertSame(value / selected, row[`${key}_share`], `${key} share of ${row.region}`, 1);
      }
    }
  },

  flat({ report, along, flat }) {
    for (const name of new Set(report.rows.map(({ region }) => method(region)))) {
      const rows = report.rows.filter(({ region }) => method(region) === name);
      const nodes = flat.roots.filter((node) => method(node.name) === name);
      const shown = (node, expanded) => along.of(node.data.paths(expanded)).value();
      assertSame(
        nodes.reduce((sum, node) => sum + shown(node, true), 0),
        rows.reduce((sum, row) => sum + row.exclusive, 0),
        `exclusive of ${name}`,
        report.total,
      );
      if (nodes.length === 1 && rows.length === 1) {
        assertSame(shown(nodes[0], false), rows[0].inclusive, `inclusive of ${name}`, report.total);
      }
    }
  },

  callers({ report, along, model, callers }) {
    const pairs = new Map();
    function pair(region, caller) {
      const key = `${method(region)} < ${method(caller)}`;
      return pairs.get(key) ?? pairs.set(key, { rows: [], calls: [] }).get(key);
    }
    for (const row of report.rows) pair(row.region, row.caller).rows.push(row);
    for (const { name, data, children } of callers.roots) {
      for (const caller of children) pair(name, caller.name).calls.push(caller.data);
      // A root has no caller, and so no row of its own on the page.
      const roots = data.own.filter((id) => model.callPaths[id].parent < 0);
      if (roots.length > 0)
        pair(name, "").calls.push({ own: roots, paths: () => withCallees(roots) });
    }
    for (const [name, { rows, calls }] of pairs) {
      // The report leaves out captured values, which must then be 0 in this metric.
      assert.ok(rows.length > 0 || name.startsWith("VALUE "), `the report lacks ${name}`);
      assert.ok(calls.length > 0, `the page lacks ${name}`);
      assertSame(
        along.of(own(calls.flatMap((call) => call.own))).value(),
        rows.reduce((sum, row) => sum + row.exclusive, 0),
        `exclusive of ${name}`,
        report.total,
      );
      if (rows.length !== 1) continue;
      const paths = calls.map((call) => call.paths(false));
      const shown = along.of(paths.length > 1 ? unite(model, paths) : paths[0]).value();
      assertSame(shown, rows[0].inclusive, `inclusive of ${name}`, report.total);
    }
  },

  async threads({ report, along, values, model, metric }) {
    const cells = await values.overLocations(alone(metric), [withCallees(model.roots)]);
    for (const { location, total } of report.rows.filter((row) => row.location !== null)) {
      assertSame(cells.value(location), total, `location ${location}`, along.total.value());
    }
  },

  async activities({ report, values, model, metric }) {
    if (metric.name !== "time" || !model.metrics.some(({ name }) => name === "time_mpi")) return;
    for (const { activity, exclusive } of report.rows) {
      const part = model.metrics.find(({ name }) => name === `time_${activity}`);
      const shown = part ? (await values.alongPaths(alone(part))).total.value() : 0;
      assertSame(shown, exclusive, activity, report.total);
    }
  },

  spread({ report, along, metric }) {
    if (metric.name.startsWith("captured_")) assertSame(along.total.value(), null, "total");
    for (const row of report.rows) {
      const cell = along.of(own([row.call_path]));
      const reported = { minimum: row.minimum, maximum: row.maximum, tuple: row.mean };
      const what = `call path ${row.call_path}`;
      assertSame(
        cell.value(),
        metric.kind in reported ? reported[metric.kind] : row.mean * row.count,
        what,
      );
      if (metric.kind !== "tuple") continue;
      const [deviation, minimum, maximum] = cell.spread();
      assertSame(deviation, row.deviation, what, 1e3 * row.mean);
      assertSame(minimum, row.minimum, what);
      assertSame(maximum, row.maximum, what);
    }
  },
};

/** No row of the metric tree, collapsed or expanded, has a negative time or count anywhere. */
async function assertNoneNegative(values, tree) {
  for (const { name, signed } of values.model.metrics) {
    const node = tree.find(name);
    if (signed || !["integer", "real"].includes(node.data.kind)) continue;
    const total = (await values.alongPaths(alone(node.data))).total.value();
    tree.expand(node);
    const { exclusive } = await values.alongPaths(termsOf(tree, [node]));
    const least = exclusive.data.reduce((a, b) => Math.min(a, b), 0);
    assert.ok(least >= -1e-3 * (total || 0), `${name} has ${least} of ${total}`);
  }
}

async function compare(stem) {
  const [summary, ...reports] = JSON.parse(readFileSync(`${stem}.json`, "utf8"));
  const page = readFileSync(`${stem}.html`, "utf8");
  const embedded = page.matchAll(/<script type="application\/gzip" id="([^"]+)">([^<]*)/g);
  const elements = new Map([...embedded].map(([, id, textContent]) => [id, { textContent }]));
  globalThis.document = { getElementById: (id) => elements.get(id) ?? null };
  const source = embeddedSource();
  const model = await source.model();
  const [values, tree, flat, callers] = [
    new MetricValues(model, source),
    metricTree(model),
    flatTree(model),
    callerTree(model),
  ];

  const texts = ({ findings }) => findings.map(({ text }) => text);
  assert.equal(model.firstMetric, summary.metric);
  assert.deepEqual(texts(model), texts(summary));
  assert.equal(model.reports.efficiency?.text, summary.efficiency?.text);

  const trees = reports.filter(({ view }) => view === "tree");
  const totals = new Map(trees.map(({ metric, total }) => [metric, total]));
  for (const report of reports) {
    const node = tree.find(report.metric);
    const metric = node.data;
    const whole = wholeOf(model, [node]);
    await values.alongPaths(whole);
    const along = await values.alongPaths(alone(metric));
    try {
      await VIEWS[report.view]({
        report,
        model,
        metric,
        values,
        along,
        whole,
        totals,
        flat,
        callers,
      });
    } catch (error) {
      throw new Error(`${report.metric}, ${report.view}: ${error.message}`, { cause: error });
    }
  }
  if (!summary.inconsistent) await assertNoneNegative(values, tree);
  return { summary, reports, model, values };
}

function walk(title, options, list, check) {
  describe(title, options, () => {
    const files = options.skip ? [] : list();
    const directory = scratch("both");
    before(async () => {
      await coda("--version");
      mkdirSync(directory);
      const jar = path.join(checkout, "tools/cli/target/coda-cli.jar");
      const source = path.join(checkout, "tools/viewer/src/test/js/support/BothSides.java");
      const java = ["-XX:TieredStopAtLevel=1", "-cp", jar, source];
      execFileSync("java", [...java, directory, ...files], { stdio: "pipe" });
    });
    files.forEach((file, index) =>
      test(file.split(path.sep).slice(-4).join("/"), async () =>
        check(file, await compare(path.join(directory, `${index + 1}`))),
      ),
    );
  });
}

walk(
  "every strategy",
  {},
  () => profilesIn(path.join(checkout, "testing/compatibility/releases")),
  async (file, { summary, model, values }) => {
    assert.equal(summary.inconsistent, false);
    const perThread = model.metrics.find(({ name }) => name === "time_stats");
    assert.equal(!!perThread, file.endsWith("set/profile.cubex"));
    if (!perThread) return;
    const along = await values.alongPaths(alone(perThread));
    const { total } = along;
    assertSame(total.value(), summary.total / summary.threads, "time per thread");
    assert.deepEqual(total.spread(), [NaN, NaN, NaN]);
    for (const id of model.callPaths.keys()) {
      const cells = await values.overLocations(alone(perThread), [withCallees([id])]);
      const mean = along.inclusive.value(id);
      assertSame(cells.merged().value(), Number.isNaN(mean) ? null : mean, `call path ${id}`);
    }
  },
);

/** `f` calls itself directly and through `g`, and `main` is both a root and a callee. */
const recursive = ["main", "f", "f", "f", "g", "f", "g", "main"].map((name, id) => ({
  name,
  parent: id - 1,
  time: [2 ** id, 1],
}));

walk(
  "recursion",
  {},
  () => [writeProfile(recursive)],
  (_, { reports }) => {
    const { rows } = reports.find(({ view, metric }) => view === "callers" && metric === "time");
    assert.equal(
      rows.find(({ region, caller }) => region === "f" && caller === "f").inclusive,
      258,
    );
  },
);

walk(
  "other tools' files",
  needs("shared"),
  () => profilesIn(shared("cube")),
  (file, { summary, reports }) => {
    // One has a part larger than its whole, one a negative time, and one callees above their caller.
    assert.equal(summary.inconsistent, /syntax-4.0|cube3-topologies|value-types/.test(file));
    if (!file.endsWith("value-types.cubex")) return;
    assert.deepEqual(
      summary.findings.map(({ kind, text }) => `${kind} ${/inconsistent/.test(text)}`),
      ["caveat true", "caveat false"],
    );
    const integers = reports.filter(({ view, metric }) => view === "tree" && /INT/.test(metric));
    assert.deepEqual(
      integers.map(({ total }) => total),
      Array(8).fill(10),
    );
  },
);
