/** A program that does little but send small messages. */
@NullMarked
package io.codaprof.examples.ring;

import org.jspecify.annotations.NullMarked;
