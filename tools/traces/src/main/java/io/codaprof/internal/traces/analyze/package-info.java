/** Waiting, its causes and the critical path, from a trace; see docs/tracing.md. */
@NullMarked
package io.codaprof.internal.traces.analyze;

import org.jspecify.annotations.NullMarked;
