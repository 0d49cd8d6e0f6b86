/** The smallest program that uses Coda. */
@NullMarked
package io.codaprof.examples;

import org.jspecify.annotations.NullMarked;
