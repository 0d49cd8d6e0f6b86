/** What messages cost between two ranks. */
@NullMarked
package io.codaprof.examples.pingpong;

import org.jspecify.annotations.NullMarked;
