/** Records MPI calls, by instrumenting MPJ's own classes. */
@NullMarked
package io.codaprof.internal.agent.mpi;

import org.jspecify.annotations.NullMarked;
