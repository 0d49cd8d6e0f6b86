/** Compares two profiles by call path. */
@NullMarked
package io.codaprof.internal.diff;

import org.jspecify.annotations.NullMarked;
