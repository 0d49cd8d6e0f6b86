import java.io.*;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;

/** The members of classes that are measured, and of records, enums and interfaces. */
public class Reflection extends Steps {
  @Retention(RetentionPolicy.RUNTIME)
  @interface Mark {}

  sealed interface Shape permits Point, Kind {
    default Function<CompletableFuture<Integer>, Integer> joiner() {
      return CompletableFuture::join;
    }
  }

  record Point(@Mark int x, List<String> names) implements Shape {
    Point {
      work(x);
    }
  }

  enum Kind implements Shape {
    PLAIN,
    SPECIAL {
      @Override
      public String toString() {
        return "special " + work(3);
      }
    }
  }

  static class Bean<T> {
    static final int START = work(4);

    @Mark
    synchronized <U extends T> Callable<U> take(@Mark BlockingQueue<U> queue) throws IOException {
      return queue::take;
    }

    private static int hidden(int n) {
      return 10 / work(n);
    }
  }

  public static void main(String[] args) throws Exception {
    for (Class<?> type : List.of(Shape.class, Point.class, Kind.class, Bean.class)) {
      Set<String> members = new TreeSet<>();
      for (Method each : type.getDeclaredMethods()) {
        members.add(
            each.toGenericString()
                + Arrays.toString(each.getAnnotations())
                + Arrays.deepToString(each.getParameterAnnotations()));
      }
      for (Field each : type.getDeclaredFields()) members.add(each.toGenericString());
      for (Constructor<?> each : type.getDeclaredConstructors()) members.add(each.toString());
      members.forEach(member -> show(type.toGenericString(), member));
      show("interfaces", List.of(type.getInterfaces()));
      show("nested", List.of(type.getDeclaredClasses()));
      show("source", type.getProtectionDomain().getCodeSource());
    }
    show("components", List.of(Point.class.getRecordComponents()));
    Point point = new Point(3, List.of("a"));
    show("record", point + " " + point.hashCode() + point.equals(new Point(3, List.of("a"))));
    show("enum", EnumSet.allOf(Kind.class));
    Method hidden = Bean.class.getDeclaredMethod("hidden", int.class);
    hidden.setAccessible(true);
    int sum = 0;
    for (int i = 0; i < 40; i++) sum += (int) hidden.invoke(null, 3);
    show("invoked", sum);
    attempt("throws", () -> hidden.invoke(null, 0));
  }
}
