/** Feeds a rank's trace from its threads. Without {@code CODA_TRACE}, none of it is loaded. */
@NullMarked
package io.codaprof.internal.mpj.tracing;

import org.jspecify.annotations.NullMarked;
