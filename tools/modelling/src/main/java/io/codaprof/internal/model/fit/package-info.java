/** Finds how a measured value depends on the parameters of the runs. */
@NullMarked
package io.codaprof.internal.model.fit;

import org.jspecify.annotations.NullMarked;
