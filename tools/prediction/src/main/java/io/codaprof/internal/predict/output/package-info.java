/** Turns a replay into a file and a summary. See docs/prediction.md. */
@NullMarked
package io.codaprof.internal.predict.output;

import org.jspecify.annotations.NullMarked;
