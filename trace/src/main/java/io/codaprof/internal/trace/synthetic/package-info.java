/** Traces of made-up programs, for tests and benchmarks. */
@NullMarked
package io.codaprof.internal.trace.synthetic;

import org.jspecify.annotations.NullMarked;
