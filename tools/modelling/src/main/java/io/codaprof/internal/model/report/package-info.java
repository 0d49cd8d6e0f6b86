/** Using a model: predictions, their terms, and their errors. See docs/models.md. */
@NullMarked
package io.codaprof.internal.model.report;

import org.jspecify.annotations.NullMarked;
