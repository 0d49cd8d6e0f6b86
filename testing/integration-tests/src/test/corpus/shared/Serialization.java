import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;

/** Default serial versions, and the bytes of objects, records and lambdas. */
public class Serialization extends Steps {
  static class Account implements Serializable {
    int balance = work(5);

    synchronized Supplier<Integer> later(CompletableFuture<Integer> future) {
      synchronized (future) {
        return future::join;
      }
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeInt(work(6));
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      balance += in.readInt();
    }
  }

  record Pair(Account account, String name) implements Serializable {}

  interface Joiner extends Function<CompletableFuture<Integer>, Integer>, Serializable {}

  @SuppressWarnings("unchecked")
  static <T> T copy(T object) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(object);
    }
    show("bytes", HexFormat.of().formatHex(bytes.toByteArray()));
    return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }

  public static void main(String[] args) throws Exception {
    show("version", ObjectStreamClass.lookup(Account.class).getSerialVersionUID());
    show("record", copy(new Pair(new Account(), "a")).account.balance);
    CompletableFuture<Integer> seven = CompletableFuture.completedFuture(7);
    show("reference", Serialization.<Joiner>copy(CompletableFuture::join).apply(seven));
    show("lambda", Serialization.<Joiner>copy(future -> work(future.join())).apply(seven));
    attempt("not serializable", () -> copy(new Object()));
  }
}
