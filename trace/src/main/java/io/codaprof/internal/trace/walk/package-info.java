/** One pass over all ranks and threads of a trace, on a common clock. */
@NullMarked
package io.codaprof.internal.trace.walk;

import org.jspecify.annotations.NullMarked;
