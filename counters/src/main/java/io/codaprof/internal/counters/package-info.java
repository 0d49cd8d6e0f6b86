/** Reads PAPI's counters and the software-defined events of native libraries, through JNA. */
@NullMarked
package io.codaprof.internal.counters;

import org.jspecify.annotations.NullMarked;
