/** The call tree of each thread: its nodes, its position and their visits. */
@NullMarked
package io.codaprof.internal.record;

import org.jspecify.annotations.NullMarked;
