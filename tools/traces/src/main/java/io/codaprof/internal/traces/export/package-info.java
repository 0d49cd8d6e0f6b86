/** Writes traces in the formats of other tools. */
@NullMarked
package io.codaprof.internal.traces.export;

import org.jspecify.annotations.NullMarked;
