/**
 * A streaming writer of CUBE4 files. Start at {@link io.codaprof.internal.cube.CubeWriter}; the
 * format and its limits are in {@code docs/file-format.md}.
 */
@NullMarked
package io.codaprof.internal.cube;

import org.jspecify.annotations.NullMarked;
