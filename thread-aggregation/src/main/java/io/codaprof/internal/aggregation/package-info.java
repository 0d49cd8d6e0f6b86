/** The strategies that turn the threads of one process into the locations of its profile. */
@NullMarked
package io.codaprof.internal.aggregation;

import org.jspecify.annotations.NullMarked;
