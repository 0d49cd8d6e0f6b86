/** From the times of a ping-pong to a machine file. See docs/prediction.md. */
@NullMarked
package io.codaprof.internal.predict.calibrate;

import org.jspecify.annotations.NullMarked;
