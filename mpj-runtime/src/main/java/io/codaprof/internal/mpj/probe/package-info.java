/** Records MPI calls, by instrumenting MPJ's own classes. */
@NullMarked
package io.codaprof.internal.mpj.probe;

import org.jspecify.annotations.NullMarked;
