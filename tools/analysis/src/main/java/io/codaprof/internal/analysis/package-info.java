/** What several analyses of a file share. */
@NullMarked
package io.codaprof.internal.analysis;

import org.jspecify.annotations.NullMarked;
