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
    java_version=
    while IFS='="' read -r java_key _ java_value _ || [ -n "$java_key" ]; do
      if [ "$java_key" = JAVA_VERSION ]; then java_version=$java_value; fi
    done <"$java_release"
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

# find_archive JAR SUBCOMMAND: sets $coda_archive to the class-data archive for this jar and JDK, less
# its suffix, or fails. Each host has its own, since NFS takes a deleted file from other hosts' JVMs.
find_archive() {
  case "${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}" in
    # These flags do not go with an archive, or ask for the log that is turned off for one.
    *[Ss]hare* | *Archive* | *AOT* | *ClassList* | *agent* | *-Xlog* | *-verbose* | *Print* | *@* | *File=*) return 1 ;;
  esac
  [ -n "${XDG_CACHE_HOME:-}" ] || [ -d "${HOME:-}" ] || return 1
  { read -r coda_host </proc/sys/kernel/hostname; } 2>/dev/null || return 1
  coda_cache=${XDG_CACHE_HOME:-$HOME/.cache}/coda/$coda_host
  case $coda_cache in
    [!/]* | *[:%]*) return 1 ;; # Java gives these characters a meaning.
  esac
  coda_stamp=$(stat -L -c '%n %s %y' "$1" "${java_file%/*}/../lib/server/libjvm.so" 2>/dev/null) || return 1
  coda_stamp=$(printf %s "$coda_stamp" | cksum 2>/dev/null) || return 1
  case $2 in
    run | demo) coda_archive=$coda_cache/run-${coda_stamp%% *} ;;
    *) coda_archive=$coda_cache/report-${coda_stamp%% *} ;;
  esac
  if [ ! -f "$coda_archive.jsa" ]; then
    # Two typical commands make the archives for all. Slurm would end that work with the job.
    case $2${SLURM_JOB_ID:-} in
      run | report) ;;
      *) return 1 ;;
    esac
    # Under sudo, the home may be another user's.
    # shellcheck disable=SC3067 # dash, ash and ksh know -O too.
    [ -n "${XDG_CACHE_HOME:-}" ] || [ -O "$HOME" ] || return 1
    (umask 077 && mkdir -p "$coda_cache") 2>/dev/null && [ -w "$coda_cache" ] || return 1
  fi
  # shellcheck disable=SC3067
  [ -O "$coda_cache" ]
}

# profiles_are_below BYTES ARGUMENT...: whether the arguments name profiles, and only smaller ones.
profiles_are_below() {
  coda_small=false
  coda_limit=$1
  shift
  for coda_profile; do
    if [ -d "$coda_profile" ]; then coda_profile=$coda_profile/profile.cubex; fi
    case $coda_profile in
      *.cubex)
        [ -f "$coda_profile" ] && [ -r "$coda_profile" ] && [ "$(wc -c <"$coda_profile")" -lt "$coda_limit" ] || return 1
        coda_small=true
        ;;
    esac
  done
  $coda_small
}

# has_trace ARGUMENT...: whether a trace lies in or beside any of them.
has_trace() {
  for coda_profile; do
    [ -d "$coda_profile" ] || coda_profile=$(dirname -- "$coda_profile")
    for coda_trace in "$coda_profile"/trace-* "$coda_profile"/0.codalog; do
      if [ -e "$coda_trace" ]; then return 0; fi
    done
  done
  return 1
}

# start_coda JAR ARGUMENT...
start_coda() {
  coda_jar=$1
  shift
  coda_flags=
  coda_quick="-XX:TieredStopAtLevel=1 -XX:C1MaxInlineSize=20"
  case "${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}" in
    *-XX:+Use*GC*) ;; # Java refuses a second collector.
    *) coda_flags=-XX:+UseSerialGC ;;
  esac
  case ${1:-} in
    # These compute nothing, and should leave the cores to the ranks. The others sweep files.
    demo | run | avail | classpath | config) coda_flags="$coda_flags -XX:TieredStopAtLevel=1" ;;
    report)
      if profiles_are_below 1000000 "$@"; then
        coda_flags="$coda_flags $coda_quick"
      elif [ $# = 2 ] && profiles_are_below 2000000000 "$@"; then
        # The summary's loops gain little from the optimizing compiler, and more from an early start.
        coda_flags="$coda_flags $coda_quick -XX:CompileThresholdScaling=0.25"
      fi
      ;;
    view)
      # The same holds for the trees, but not for the index of a trace.
      if profiles_are_below 2000000000 "$@" && ! has_trace "$@"; then
        coda_flags="$coda_flags $coda_quick -XX:CompileThresholdScaling=0.25"
      fi
      ;;
  esac
  # sbatch --signal must not end coda run before it has set its handler.
  if [ "${1:-}" = run ] && [ -n "${SLURM_JOB_ID:-}" ]; then trap '' USR1; fi
  if [ -t 1 ]; then coda_flags="$coda_flags -Dio.codaprof.terminal.stdout=true"; fi
  if [ -t 2 ]; then coda_flags="$coda_flags -Dio.codaprof.terminal.stderr=true"; fi
  leave_ascii_locale
  coda_subcommand=${1:-}
  set -- -jar "$coda_jar" "$@"
  if find_archive "$coda_jar" "$coda_subcommand"; then
    if [ -f "$coda_archive.jsa" ]; then
      set -- -Xlog:disable "-XX:SharedArchiveFile=$coda_archive.jsa" "$@"
    else
      set -- -Xlog:disable "-XX:DumpLoadedClassList=$coda_archive.$$" "-Dio.codaprof.archive.list=$coda_archive.$$" "$@"
    fi
  fi
  set -f
  # shellcheck disable=SC2086 # Both are lists of words.
  exec "$java" -XX:-UsePerfData $coda_flags ${JAVA_OPTS:-} "$@"
}
