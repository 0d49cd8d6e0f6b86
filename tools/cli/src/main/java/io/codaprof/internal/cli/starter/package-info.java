/**
 * The main class of the ranks' JVMs. This package is a jar of its own on their system class path,
 * so it may use nothing but the JDK.
 */
@NullMarked
package io.codaprof.internal.cli.starter;

import org.jspecify.annotations.NullMarked;
