/** The logs of a traced run. See timed.proto, trace.proto and docs/tracing.md. */
@NullMarked
package io.codaprof.internal.trace;

import org.jspecify.annotations.NullMarked;
