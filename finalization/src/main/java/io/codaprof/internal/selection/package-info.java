/** Chooses the processes that a file keeps in full, and sums the others. See docs/processes.md. */
@NullMarked
package io.codaprof.internal.selection;

import org.jspecify.annotations.NullMarked;
