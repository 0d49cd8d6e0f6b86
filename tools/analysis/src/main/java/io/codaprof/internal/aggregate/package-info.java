/** Applies a strategy to a CUBE file. */
@NullMarked
package io.codaprof.internal.aggregate;

import org.jspecify.annotations.NullMarked;
