/** Records a call tree for each thread of a rank. */
@NullMarked
package io.codaprof.internal.record;

import org.jspecify.annotations.NullMarked;
