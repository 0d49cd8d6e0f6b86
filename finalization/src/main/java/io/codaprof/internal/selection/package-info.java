/** Chooses the processes that a file keeps in full, and sums the rest. See docs/compression.md. */
@NullMarked
package io.codaprof.internal.selection;

import org.jspecify.annotations.NullMarked;
