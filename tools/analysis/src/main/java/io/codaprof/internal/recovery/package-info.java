/** Builds a profile from the snapshots of a run that did not finish. */
@NullMarked
package io.codaprof.internal.recovery;

import org.jspecify.annotations.NullMarked;
