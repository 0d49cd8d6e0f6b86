/* A JNI library with software-defined events. Its functions take no object, so it needs no jni.h. */
#include <sde_lib.h>

static papi_handle_t library;
static long long steps;
static double work;
static int depth;
static void *calls;
static void *sizes;

static long long twice(void *unused) { return 2 * steps; }

void Java_Solver_export(void *env, void *type) {
  library = papi_sde_init("Solver");
  papi_sde_register_counter(library, "steps", PAPI_SDE_DELTA, PAPI_SDE_long_long, &steps);
  papi_sde_describe_counter(library, "steps", "Steps of the solver");
  papi_sde_register_counter(library, "work", PAPI_SDE_DELTA, PAPI_SDE_double, &work);
  papi_sde_register_counter(library, "depth", PAPI_SDE_INSTANT, PAPI_SDE_int, &depth);
  papi_sde_register_counter_cb(library, "twice", PAPI_SDE_DELTA, PAPI_SDE_long_long, twice, 0);
  papi_sde_create_counter(library, "calls", PAPI_SDE_DELTA, &calls);
  papi_sde_create_recorder(library, "sizes", sizeof(int), papi_sde_compare_int, &sizes);
  papi_sde_add_counter_to_group(library, "work", "all_work", PAPI_SDE_SUM);
}

void Java_Solver_solve(void *env, void *type, int count) {
  steps += count;
  work += count / 4.0;
  depth = count;
  papi_sde_inc_counter(calls, 1);
  papi_sde_record(sizes, sizeof(int), &count);
}
