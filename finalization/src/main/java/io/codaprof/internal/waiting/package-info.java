/** Tells waiting from transfer, and finds its cause, from instants that all ranks share. */
@NullMarked
package io.codaprof.internal.waiting;

import org.jspecify.annotations.NullMarked;
