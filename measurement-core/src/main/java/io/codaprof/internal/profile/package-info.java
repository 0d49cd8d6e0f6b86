/** The frozen profile of one process: plain data, separate from the recorder. */
@NullMarked
package io.codaprof.internal.profile;

import org.jspecify.annotations.NullMarked;
