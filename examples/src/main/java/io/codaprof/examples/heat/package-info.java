/** A hybrid solver of the heat equation: MPJ ranks, each with a pool of threads. */
@NullMarked
package io.codaprof.examples.heat;

import org.jspecify.annotations.NullMarked;
