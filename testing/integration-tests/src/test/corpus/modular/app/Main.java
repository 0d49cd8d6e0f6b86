package app;

import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A named module that needs only java.base. */
public class Main {
  public static void main(String[] args) {
    Module module = Main.class.getModule();
    System.out.println(module.getDescriptor() + " " + module.getPackages());
    System.out.println(module.isOpen("app") + " " + module.isExported("app"));
    Stream.of(CompletableFuture.supplyAsync(() -> module.getName().repeat(2)))
        .map(CompletableFuture::join)
        .forEach(System.out::println);
    new Throwable("here").printStackTrace(System.out);
  }
}
