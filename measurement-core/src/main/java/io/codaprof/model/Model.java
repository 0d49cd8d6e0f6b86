package io.codaprof.model;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Under the agent, makes a method a block, as {@link Models#block} does for a piece of code. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Model {
  /** The expression for one call. Without it, the model is what was measured. */
  String value() default "";

  /** The block's name, if it is not that of the method. */
  String name() default "";
}
