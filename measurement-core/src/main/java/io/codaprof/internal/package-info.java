/** Nothing in or below this package is promised to users. */
@NullMarked
package io.codaprof.internal;

import org.jspecify.annotations.NullMarked;
