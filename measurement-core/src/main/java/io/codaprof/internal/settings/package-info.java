/** The one table of settings, and how their values are found. */
@NullMarked
package io.codaprof.internal.settings;

import org.jspecify.annotations.NullMarked;
