/** What the tests of several modules share. */
@NullMarked
package io.codaprof.internal.testing;

import org.jspecify.annotations.NullMarked;
