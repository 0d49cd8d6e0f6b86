/** Which methods and regions are measured: Score-P's filter files, and lists of patterns. */
@NullMarked
package io.codaprof.internal.filter;

import org.jspecify.annotations.NullMarked;
