package io.codaprof.examples.mapping;

import io.codaprof.Coda;
import io.codaprof.Entity;
import io.codaprof.Region;
import io.codaprof.examples.bottlenecks.SmallProgram;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;

/**
 * Particles from the six faces of a cube, mixed in one list. Each face sends equally many, but
 * those of the n-th face need n steps, so the faces cost 1 : 2 : 3 : 4 : 5 : 6. A particle keeps
 * its entity in a field.
 */
public final class Particles {
  private static final Entity FACE = Coda.entity("face");
  private static final Region PROCESS = Coda.region("processParticle");
  private static final Region STEP = Coda.region("step");

  private static final List<String> SIDES =
      List.of("north", "south", "east", "west", "top", "bottom");
  private static final int ROTATIONS = 20_000;
  private static final double ANGLE = 1e-4;

  private static final class Particle {
    final Entity origin;
    final int steps;
    double x = 1;
    double y;

    Particle(Entity origin, int steps) {
      this.origin = origin;
      this.steps = steps;
    }

    boolean hasArrived() {
      double angle = ANGLE * ROTATIONS * steps;
      return Math.hypot(x - Math.cos(angle), y - Math.sin(angle)) < 1e-6;
    }
  }

  private Particles() {}

  public static void main(String[] args) throws InterruptedException, ExecutionException {
    SmallProgram.Usage usage =
        new SmallProgram.Usage("Particles", "particles of each face", 500, 1_000_000, 1);
    SmallProgram.launch(args, usage, Particles::run);
  }

  private static boolean run(SmallProgram job) throws InterruptedException {
    List<Particle> particles = emit(job);
    List<Thread> helpers = new ArrayList<>();
    for (int i = 1; i < job.threads(); i++) {
      List<Particle> share = share(particles, i, job.threads());
      Thread helper = new Thread(() -> process(share), "worker-" + i);
      helper.start();
      helpers.add(helper);
    }
    process(share(particles, 0, job.threads()));
    for (Thread helper : helpers) {
      helper.join();
    }
    return particles.stream().allMatch(Particle::hasArrived);
  }

  /** Each rank begins with another face. */
  private static List<Particle> emit(SmallProgram job) {
    List<Entity> faces = SIDES.stream().map(side -> FACE.with("side", side)).toList();
    List<Particle> particles = new ArrayList<>();
    for (int i = 0; i < job.size() * faces.size(); i++) {
      int face = (i + job.rank()) % faces.size();
      particles.add(new Particle(faces.get(face), face + 1));
    }
    return particles;
  }

  private static List<Particle> share(List<Particle> all, long part, int parts) {
    return all.subList((int) (all.size() * part / parts), (int) (all.size() * (part + 1) / parts));
  }

  private static void process(List<Particle> particles) {
    for (Particle particle : particles) {
      try (var face = particle.origin.enter();
          var scope = PROCESS.enter()) {
        for (int i = 0; i < particle.steps; i++) {
          step(particle);
        }
      }
    }
  }

  private static void step(Particle particle) {
    try (var scope = STEP.enter()) {
      double cos = Math.cos(ANGLE);
      double sin = Math.sin(ANGLE);
      for (int i = 0; i < ROTATIONS; i++) {
        double x = particle.x;
        particle.x = cos * x - sin * particle.y;
        particle.y = sin * x + cos * particle.y;
      }
    }
  }
}
