import java.lang.reflect.InvocationTargetException;

/** Runs the programs that {@code corpus.programs} names, one after the other in this JVM. */
public class Corpus {
  public static void main(String[] args) throws Exception {
    for (String name : System.getProperty("corpus.programs").split(",")) {
      System.out.println("== " + name);
      try {
        Class.forName(name).getMethod("main", String[].class).invoke(null, (Object) args);
      } catch (InvocationTargetException e) {
        System.out.println("FAILED");
        e.getCause().printStackTrace(System.out);
      }
    }
    System.out.println("== end");
  }
}
