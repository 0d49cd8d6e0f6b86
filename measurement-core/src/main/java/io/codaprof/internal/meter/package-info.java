/** What is measured when a thread enters or leaves a region: time, events and CPU work. */
@NullMarked
package io.codaprof.internal.meter;

import org.jspecify.annotations.NullMarked;
