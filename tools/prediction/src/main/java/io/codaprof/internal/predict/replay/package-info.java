/** Replays the logs of a run as a discrete-event simulation. See docs/prediction.md. */
@NullMarked
package io.codaprof.internal.predict.replay;

import org.jspecify.annotations.NullMarked;
