/** Coda's public API. Start at {@link io.codaprof.Coda}. */
@NullMarked
package io.codaprof;

import org.jspecify.annotations.NullMarked;
