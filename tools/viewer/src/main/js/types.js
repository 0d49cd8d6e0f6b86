// The shapes that the server, the exported page, the trees and the panels agree on.

/**
 * @typedef {"startup" | "computation" | "mpi" | "waiting" | "io"} Activity
 */

/**
 * A metric's values contain those of its children. The parts of time are children of `time`.
 *
 * @typedef {object} Metric
 * @property {string} name Unique, and the key for a Source.
 * @property {string} displayName
 * @property {string} unit
 * @property {string} description
 * @property {"integer" | "real" | "minimum" | "maximum" | "tuple" | "unsupported"} kind
 * @property {number} parent An index into the metrics, or -1.
 * @property {boolean} alongTree False if values must not be merged with the callees'.
 * @property {boolean} signed True for a difference.
 * @property {string} [estimate] If it comes from sampling: the same for those that can be added up.
 * @property {string} [problem] Why an unsupported metric has no values.
 */

/**
 * @typedef {object} Region
 * @property {string} name
 * @property {Activity} activity
 * @property {string} file Empty if unknown.
 * @property {number} line -1 if unknown.
 * @property {Record<string, string>} attributes
 */

/**
 * @typedef {object} CallPath
 * @property {number} parent An id, or -1. It need not be below the path's own.
 * @property {number[]} children Ids, in the file's order.
 * @property {number} region An index into the regions.
 * @property {[string, string][]} parameters
 * @property {"a" | "b"} [only] In a comparison: the one file that has this path.
 */

/**
 * @typedef {object} SystemNode
 * @property {string} name
 * @property {string} level
 * @property {number} parent An index into the system nodes, or -1.
 */

/**
 * @typedef {object} Process
 * @property {string} name
 * @property {number} rank
 * @property {number} node An index into the system nodes.
 * @property {number[]} locations Ids, in the order of their numbers within the process.
 * @property {Record<string, string>} attributes
 */

/**
 * @typedef {object} Location
 * @property {string} name
 * @property {number} process An index into the processes.
 * @property {number} threads
 * @property {Record<string, string>} attributes
 */

/**
 * Plain sentences, and what to select to see that they are true.
 *
 * @typedef {object} Finding
 * @property {string} text
 * @property {string} [kind] As in the JSON of `coda report`.
 * @property {string} [title]
 * @property {string} [facts] The text without packages, the title and the remedy.
 * @property {string} [remedy] Its sentences that say what to do.
 * @property {string} [difference] Why the trees show another figure than its text.
 * @property {number} [saving] An estimate, in seconds of wall time.
 * @property {string} [metric]
 * @property {number} [callPath] Without one, it speaks of the whole program.
 * @property {number[]} [otherPaths] Those that its figures also include.
 * @property {boolean} [withCallees]
 * @property {number[]} [locations]
 * @property {string[]} [charts] The ids of those that show it, the best first.
 * @property {{rank: number, thread: number, from: number, to: number}} [worst] In the trace, in ns.
 */

/**
 * As in the JSON of `coda report`, without what is unknown.
 *
 * @typedef {{parallel_efficiency?: number, load_balance?: number, communication_efficiency?: number}} Factors
 * @typedef {{ranks: Factors, threads: Factors, problem: string, text: string, notes: string[]}} Efficiency
 */

/**
 * As in the JSON of `coda scaling`, without what is unknown.
 *
 * @typedef {object} Scaling
 * @property {"strong" | "weak"} scaling
 * @property {string} text
 * @property {string[]} notes
 * @property {Record<string, number | undefined>[]} rows
 * @property {{path: string, lost_by_ranks: number[]}[]} call_paths
 */

/**
 * The run behind a file. A comparison has two.
 *
 * @typedef {object} Run
 * @property {number} [started] In milliseconds since 1970, if the file tells.
 * @property {number} saved When the file was last written.
 * @property {string} [partial] A sentence on why it is partial.
 * @property {string[]} warnings Other reasons to distrust it, in sentences.
 * @property {boolean} predicted Whether its times come from a replay.
 */

/**
 * A file without its values. Call paths and locations are indexed by the file's own ids.
 *
 * A comparison is a model too: the union of both call trees, and for time and visits the metrics
 * `time_diff` (B less A), `time_a` and `time_b`, and so on.
 *
 * @typedef {object} Model
 * @property {number} version
 * @property {string} title
 * @property {Record<string, string>} attributes
 * @property {string} firstMetric The metric to open on.
 * @property {Metric[]} metrics Each before its children.
 * @property {Region[]} regions
 * @property {CallPath[]} callPaths
 * @property {number[]} roots
 * @property {SystemNode[]} systemNodes Each before its children.
 * @property {Process[]} processes By rank.
 * @property {Location[]} locations
 * @property {Finding[]} findings
 * @property {{efficiency?: Efficiency, scaling?: Scaling, runs?: Run[]}} reports
 * @property {{a: string, b: string, basis: string, sums: boolean}} [comparison] The names, what is
 *   compared, and whether each location is a sum over threads.
 */

/**
 * @typedef {object} Diagnosis
 * @property {Finding[]} findings
 * @property {{efficiency?: Efficiency, run?: {wall: number}}} reports
 */

/**
 * @typedef {object} SourceFile
 * @property {string} [text]
 * @property {string} [path] Below the folder of the sources.
 * @property {boolean} [newer] Whether it was changed after the run.
 * @property {string} [problem] Why there is no text.
 * @property {boolean} [absent] Whether that is because the folder has no such file.
 */

/**
 * Call paths to merge: those in `inclusive` with all below them, those in `exclusive` alone. They
 * must not overlap.
 *
 * @typedef {object} PathSelection
 * @property {number[]} inclusive
 * @property {number[]} exclusive
 */

/**
 * Where values come from: the server, or data inside the page. A cell is one number, NaN for an
 * unvisited minimum or maximum. A tuple's cell is five: count, minimum, maximum, sum, squares.
 *
 * @typedef {object} Source
 * @property {() => Promise<Model>} model
 * @property {() => Promise<Diagnosis>} [diagnosis] An exported page has it in its model.
 * @property {() => Promise<{sources: boolean, notes: string[]}>} contents Whether sources were
 *   given, and what an exported page says that it holds and lacks.
 * @property {(name: string) => Promise<SourceFile>} sourceFile By the name that a region gives.
 * @property {(metric: string) => Promise<Float64Array>} totals For each call path, its exclusive
 *   cell merged over all locations.
 * @property {(metric: string, paths: PathSelection) => Promise<Float64Array>} locations For each
 *   location, its cell merged over these call paths.
 * @property {import("./timeline-types.js").TimelineSource} [timeline] An exported page has none.
 */

/**
 * What the trees have selected. Values are one number each, a tuple's being its mean.
 *
 * @typedef {object} View
 * @property {Model} model
 * @property {Source} source
 * @property {Metric} metric The first of the selected metrics.
 * @property {boolean} hasShares Whether their total can be 100%.
 * @property {Float64Array} exclusive The selected metrics, for each call path.
 * @property {Float64Array} inclusive
 * @property {number[]} selectedPaths
 * @property {PathSelection} paths What the selected rows of the middle pane stand for.
 * @property {PathSelection} visitedPaths Those whose visits count against that time.
 * @property {string} pathLabel Those rows in a few words.
 * @property {Float64Array} perLocation The selected metrics and call paths, for each location.
 * @property {number[]} selectedLocations
 * @property {string} search
 * @property {(callPath: number) => void} selectPath Selects it and brings it into sight.
 * @property {(location: number) => void} selectLocation
 */

/**
 * A chart's own zoom and choices, which the URL keeps. An empty value is the default.
 *
 * @typedef {object} ChartOptions
 * @property {(name: string) => string} get
 * @property {(name: string, value: string) => void} set Draws the page anew.
 */

/**
 * A chart or table in a tab.
 *
 * @typedef {object} Panel
 * @property {string} id Its name in the URL.
 * @property {string} title
 * @property {(model: Model) => boolean} applies
 * @property {(container: HTMLElement, view: View, options: ChartOptions) => void | Promise<void>} render
 *   Fills an empty container that is in the page and has its size. Each change of view, size or theme brings a
 *   new container.
 */

export {};
