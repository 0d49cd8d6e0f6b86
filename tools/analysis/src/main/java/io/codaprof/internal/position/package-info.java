/** Where the ranks of an unfinished run stood, and who waited for whom. */
@NullMarked
package io.codaprof.internal.position;

import org.jspecify.annotations.NullMarked;
