/** What a rank saves on its own, so that a run that ends early can be recovered. */
@NullMarked
package io.codaprof.internal.snapshot;

import org.jspecify.annotations.NullMarked;
