/** Lets the public API reach the reader that implements it, without importing it. */
@NullMarked
package io.codaprof.internal.opening;

import org.jspecify.annotations.NullMarked;
