package io.codaprof.model;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Under the agent, makes a method that holds a whole loop a loop of the model. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Loop {
  /** The trip count. Without it, what the method captures as {@code trips} adds up to the count. */
  String value() default "";

  /** The loop's name, if it is not that of the method. */
  String name() default "";
}
