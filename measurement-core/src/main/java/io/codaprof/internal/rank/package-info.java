/** The ranks of this JVM, and all that each of them measures. */
@NullMarked
package io.codaprof.internal.rank;

import org.jspecify.annotations.NullMarked;
