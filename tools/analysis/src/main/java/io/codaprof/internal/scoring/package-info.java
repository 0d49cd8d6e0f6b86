/** Proposes a filter from a profile. */
@NullMarked
package io.codaprof.internal.scoring;

import org.jspecify.annotations.NullMarked;
