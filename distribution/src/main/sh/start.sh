# shellcheck shell=sh
# Starts the JVM of the coda command, for the bin/coda of a checkout and that of an installation.

refuse_java() {
  printf '[coda] error: %s. Install Java 17 or later, and put it on PATH or set JAVA_HOME.\n' "$1" >&2
  exit 1
}

# Sets $java. Its version comes from the release file, since asking it would cost a JVM's start.
find_java() {
  java=${JAVA_HOME:+$JAVA_HOME/bin/}java
  java_file=$(command -v "$java") || refuse_java "$java was not found"
  java_file=$(readlink -f "$java_file" 2>/dev/null) || return 0
  for java_release in "${java_file%/*}/../release" "${java_file%/*}/../../release"; do
    [ -r "$java_release" ] || continue
    java_version=$(sed -n 's/^JAVA_VERSION="\(.*\)"$/\1/p' "$java_release")
    case ${java_version%%[!0-9]*} in
      [1-9] | 1[0-6]) refuse_java "$java is Java $java_version" ;;
    esac
    break
  done
}

# In an ASCII locale, Java can neither read nor open a name with other characters.
leave_ascii_locale() {
  case $(locale charmap 2>/dev/null) in
    ANSI_X3.4-1968 | US-ASCII)
      if [ "$(env LC_ALL=C.UTF-8 locale charmap 2>/dev/null)" = UTF-8 ]; then
        export LC_ALL=C.UTF-8
      fi
      ;;
  esac
}

# start_coda JAR ARGUMENT...
start_coda() {
  coda_jar=$1
  shift
  coda_flags=
  case "${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}" in
    *-XX:+Use*GC*) ;; # Java refuses a second collector.
    *) coda_flags=-XX:+UseSerialGC ;;
  esac
  case ${1:-} in
    # These compute nothing, and should leave the cores to the ranks. The others sweep files.
    demo | run | avail | classpath | config) coda_flags="$coda_flags -XX:TieredStopAtLevel=1" ;;
  esac
  # sbatch --signal must not end coda run before it has set its handler.
  if [ "${1:-}" = run ] && [ -n "${SLURM_JOB_ID:-}" ]; then trap '' USR1; fi
  if [ -t 1 ]; then coda_flags="$coda_flags -Dio.codaprof.terminal.stdout=true"; fi
  if [ -t 2 ]; then coda_flags="$coda_flags -Dio.codaprof.terminal.stderr=true"; fi
  leave_ascii_locale
  set -f
  # shellcheck disable=SC2086 # Both are lists of words.
  exec "$java" $coda_flags ${JAVA_OPTS:-} -jar "$coda_jar" "$@"
}
