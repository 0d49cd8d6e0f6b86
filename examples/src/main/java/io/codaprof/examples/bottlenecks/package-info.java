/** Four programs with one known bottleneck each, which show what the strategies lose. */
@NullMarked
package io.codaprof.examples.bottlenecks;

import org.jspecify.annotations.NullMarked;
