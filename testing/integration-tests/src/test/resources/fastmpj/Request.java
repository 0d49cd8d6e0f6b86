package mpi;

import java.util.function.BooleanSupplier;

public class Request {
  private final BooleanSupplier ended;

  Request(BooleanSupplier ended) {
    this.ended = ended;
  }

  public Status Test() {
    return ended.getAsBoolean() ? new Status() : null;
  }

  public Status Wait() {
    while (Test() == null) {
      Thread.yield();
    }
    return new Status();
  }
}
