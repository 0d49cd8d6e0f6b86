// What the timeline's page and its server agree on. Times are nanoseconds since the start.

/**
 * @typedef {object} TimelineStatus
 * @property {"absent" | "indexing" | "ready" | "failed"} state
 * @property {string} text Why it is absent or has failed.
 * @property {number} progress From 0 to 1.
 */

/**
 * A call path of the trace. Each comes after its parent.
 *
 * @typedef {object} TracePath
 * @property {number} parent An index, or -1.
 * @property {number} depth Its row in a call stack, or -1 for the roots that all threads share.
 * @property {number} region The same for paths that enter the same region.
 * @property {string} name
 * @property {[string, string][]} parameters
 * @property {import("./types.js").Activity} activity
 * @property {number} callPath The profile's id for it or its nearest caller there, or -1.
 */

/**
 * @typedef {object} TraceThread
 * @property {number} rank
 * @property {number} number Within its rank.
 * @property {string} name
 * @property {number} depth How many rows its call stack needs.
 */

/**
 * @typedef {object} Outline
 * @property {number} end
 * @property {string[]} notes What the trace lacks.
 * @property {string[]} ranks For each, how its log ends if that is early, or else empty.
 * @property {TraceThread[]} threads By rank, the initial thread first.
 * @property {TracePath[]} paths
 */

/**
 * A row, divided into bins. Shares are bytes in Base64: 255 is a whole bin, and only none is 0.
 *
 * @typedef {object} RowPicture
 * @property {string} shares For each bin, one for each activity.
 * @property {number[]} calls First bin, number of bins and path of each call that fills whole bins.
 * @property {string} [pauses]
 * @property {string} [flushes]
 * @property {string} [critical]
 */

/**
 * @typedef {object} Picture
 * @property {RowPicture[]} rows
 * @property {{sender: number, sent: number, receiver: number, received: number, bytes: number}[]} arrows
 * @property {number} thinning One in so many messages has an arrow.
 */

/**
 * @typedef {object} IntervalProfile
 * @property {{path: number, nanos: number, visits: number}[]} paths Exclusive values.
 * @property {number} pauses Nanoseconds, summed over the threads' ranks.
 * @property {number} flushes
 * @property {number} critical
 */

/**
 * @typedef {{from: number, to: number}} Span
 * @typedef {Span & {bins: number, rows: {thread: number, depth: number, wholeRank: boolean}[]}} PictureQuery
 * @typedef {object} TimelineSource
 * @property {() => Promise<TimelineStatus>} status
 * @property {() => Promise<Outline>} outline
 * @property {(query: PictureQuery) => Promise<Picture>} picture
 * @property {(query: Span & {thread: number}) => Promise<IntervalProfile>} profile Thread -1 is all.
 */

export {};
