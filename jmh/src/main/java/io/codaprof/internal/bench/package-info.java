/** Benchmarks. Every figure is a ratio to a baseline of the same run. */
@NullMarked
package io.codaprof.internal.bench;

import org.jspecify.annotations.NullMarked;
