/** Reports as text, CSV and JSON. */
@NullMarked
package io.codaprof.internal.report.render;

import org.jspecify.annotations.NullMarked;
