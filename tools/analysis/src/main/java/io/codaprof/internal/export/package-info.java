/** Writes profiles in the formats of other tools. */
@NullMarked
package io.codaprof.internal.export;

import org.jspecify.annotations.NullMarked;
