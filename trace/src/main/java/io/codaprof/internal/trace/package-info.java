/** The logs from which a run is replayed. See trace.proto and docs/tracing.md. */
@NullMarked
package io.codaprof.internal.trace;

import org.jspecify.annotations.NullMarked;
