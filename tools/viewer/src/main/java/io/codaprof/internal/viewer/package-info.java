/** The viewer's Java side: what it shows of a file, its server and its exported page. */
@NullMarked
package io.codaprof.internal.viewer;

import org.jspecify.annotations.NullMarked;
