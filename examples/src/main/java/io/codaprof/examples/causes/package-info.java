/** A program whose time goes where no probe is, and that says by its own clock how much. */
@NullMarked
package io.codaprof.examples.causes;

import org.jspecify.annotations.NullMarked;
