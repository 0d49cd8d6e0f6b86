import mpi.MPI;

/** Runs the corpus as a rank. */
public class MpiCorpus {
  public static void main(String[] args) throws Exception {
    String[] own = MPI.Init(args);
    MPI.COMM_WORLD.Barrier();
    Corpus.main(own);
    MPI.COMM_WORLD.Barrier();
    MPI.Finalize();
  }
}
