/** Turns the profiles of many ranks into one, by point-to-point messages along a tree. */
@NullMarked
package io.codaprof.internal.unification;

import org.jspecify.annotations.NullMarked;
