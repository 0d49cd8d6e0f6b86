/** The index of a trace for the timeline, and its queries. */
@NullMarked
package io.codaprof.internal.traces.timeline;

import org.jspecify.annotations.NullMarked;
