/** The pipeline from the frozen profiles of all ranks to one CUBE file. */
@NullMarked
package io.codaprof.internal.finalization;

import org.jspecify.annotations.NullMarked;
