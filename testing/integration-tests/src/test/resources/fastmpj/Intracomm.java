package mpi;

public class Intracomm extends Comm {
  Intracomm(String context) {
    super(context);
  }
}
