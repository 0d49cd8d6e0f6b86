/** What a replay asks of a network, and the one without contention. */
@NullMarked
package io.codaprof.internal.predict.network;

import org.jspecify.annotations.NullMarked;
