package io.codaprof.internal.agent.probe;

import io.codaprof.internal.meter.OwnWork;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.LambdaConversionException;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Makes the object for a method reference to a blocking call, such as {@code Thread::sleep}, with
 * {@link Waits} around the call. Method handles do it, since the program would see an added method,
 * and their frames are in no stack trace.
 */
public final class BlockingReferences {
  private BlockingReferences() {}

  /** Stands in for {@link LambdaMetafactory#metafactory}. The text is a {@link SiteText}. */
  public static CallSite bootstrap(
      MethodHandles.Lookup caller,
      String name,
      MethodType factoryType,
      MethodType interfaceType,
      MethodHandle call,
      MethodType calledType,
      String text)
      throws LambdaConversionException {
    OwnWork work = OwnWork.begin();
    try {
      // A captured receiver must have exactly the type under which it was captured.
      MethodType type =
          factoryType.parameterCount() == 0
              ? call.type()
              : call.type().changeParameterType(0, factoryType.parameterType(0));
      MethodHandle timed =
          timed(
              call.asFixedArity().asType(type),
              Links.link(caller.lookupClass().getClassLoader(), Links.WAITS, text));
      MethodHandle factory =
          LambdaMetafactory.metafactory(
                  caller,
                  name,
                  factoryType.insertParameterTypes(0, MethodHandle.class),
                  interfaceType,
                  MethodHandles.exactInvoker(type),
                  calledType)
              .getTarget()
              .bindTo(timed);
      // A reference that captures nothing is the same object every time.
      return new ConstantCallSite(
          factoryType.parameterCount() > 0
              ? factory
              : MethodHandles.constant(factoryType.returnType(), factory.invoke()));
    } catch (Throwable unmeasurable) {
      return LambdaMetafactory.metafactory(
          caller, name, factoryType, interfaceType, call, calledType);
    } finally {
      work.end();
    }
  }

  private static MethodHandle timed(MethodHandle call, Object sites)
      throws ReflectiveOperationException {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    MethodHandle begin =
        MethodHandles.insertArguments(
            lookup.findStatic(
                Waits.class,
                "begin",
                MethodType.methodType(Object.class, WaitSite[].class, int.class)),
            0,
            sites,
            0);
    MethodHandle end =
        MethodHandles.insertArguments(
            lookup.findStatic(
                Waits.class,
                "end",
                MethodType.methodType(void.class, Object.class, WaitSite[].class, int.class)),
            1,
            sites,
            0);
    Class<?> result = call.type().returnType();
    if (result != void.class) {
      end =
          MethodHandles.foldArguments(
              MethodHandles.dropArguments(MethodHandles.identity(result), 1, Object.class), 1, end);
    }
    return MethodHandles.foldArguments(
        MethodHandles.tryFinally(
            MethodHandles.dropArguments(call, 0, Object.class),
            MethodHandles.dropArguments(end, 0, Throwable.class)),
        begin);
  }
}
