/** The machine as sequence definitions: one record for each run of like siblings. */
@NullMarked
package io.codaprof.internal.systemtree;

import org.jspecify.annotations.NullMarked;
