/** What a replay needs to know of a machine. See docs/prediction.md. */
@NullMarked
package io.codaprof.internal.predict.machine;

import org.jspecify.annotations.NullMarked;
