/** A ray tracer of many tiny methods, which knows nothing of Coda. */
@NullMarked
package io.codaprof.examples.rays;

import org.jspecify.annotations.NullMarked;
