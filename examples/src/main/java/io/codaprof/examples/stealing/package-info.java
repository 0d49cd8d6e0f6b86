/** A work-stealing scheduler that exports its events. */
@NullMarked
package io.codaprof.examples.stealing;

import org.jspecify.annotations.NullMarked;
