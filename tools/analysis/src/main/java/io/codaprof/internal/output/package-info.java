/** Numbers and tables as text, CSV and JSON. */
@NullMarked
package io.codaprof.internal.output;

import org.jspecify.annotations.NullMarked;
