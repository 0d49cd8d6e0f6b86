/** Runs of one program on different numbers of ranks. */
@NullMarked
package io.codaprof.internal.scaling;

import org.jspecify.annotations.NullMarked;
