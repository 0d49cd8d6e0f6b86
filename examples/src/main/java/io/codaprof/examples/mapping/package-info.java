/** Programs that are measured in their authors' terms. See docs/api.md. */
@NullMarked
package io.codaprof.examples.mapping;

import org.jspecify.annotations.NullMarked;
