import mpi.MPI;

/** Counts the primes in a range. The ranks take the numbers in turn, so each gets as many. */
public class Primes {
  static final long FROM = 1_000_000_000_001L;
  static final long TO = FROM + 8_000;

  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    int rank = MPI.COMM_WORLD.Rank();
    int[] own = {count(rank, MPI.COMM_WORLD.Size())};
    int[] all = {0};
    MPI.COMM_WORLD.Allreduce(own, 0, all, 0, 1, MPI.INT, MPI.SUM);
    if (rank == 0) {
      System.out.println(all[0] + " primes");
    }
    MPI.Finalize();
  }

  static int count(int rank, int ranks) {
    int found = 0;
    for (long n = FROM + rank; n < TO; n += ranks) {
      if (isPrime(n)) {
        found++;
      }
    }
    return found;
  }

  static boolean isPrime(long n) {
    for (long divisor = 2; divisor * divisor <= n; divisor++) {
      if (n % divisor == 0) {
        return false;
      }
    }
    return true;
  }
}
