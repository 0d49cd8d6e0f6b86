# shellcheck shell=bash
# What the scripts share. The caller sets $root to the checkout.

say() { printf '[coda] %s\n' "$*" >&2; }

die() {
  say "error: $*"
  exit 1
}

have() { command -v "$1" >/dev/null 2>&1; }

# Runs a command while no other process holds the lock file, where the system has flock.
locked() {
  local lock=$1
  shift
  mkdir -p "$(dirname "$lock")"
  (
    if have flock; then flock 9; fi
    "$@" 9>&-
  ) 9>"$lock"
}

# Downloads packages, and those of their dependencies that are not installed, into the current
# directory. The arguments are the packages and any options for apt-get.
download_debs() {
  local plan missing
  plan=$(apt-get --simulate --no-install-recommends install "$@") || return
  missing=$(awk '$1 == "Inst" { print $2 }' <<<"$plan")
  # shellcheck disable=SC2086 # Package names hold no blanks.
  apt-get download "$@" $missing
}

# unpack_debs DIR PACKAGE...: unpacks Debian packages below DIR. Needs no root.
unpack_debs() (
  target=$1
  shift
  have apt-get && have dpkg-deb || exit 1
  say "fetching $* with apt, into $target"
  work=$(mktemp -d) || exit
  trap 'rm -rf "$work"' EXIT
  mkdir -p "$target" "$work/lists/partial" "$work/cache" && cd "$work" || exit
  # The system's package lists may be absent or stale, and only root can renew those.
  own_lists=(-o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache")
  if ! {
    download_debs "$@" ||
      { apt-get "${own_lists[@]}" update && download_debs "${own_lists[@]}" "$@"; }
  } >log 2>&1; then
    tail -n 5 log >&2
    exit 1
  fi
  for deb in *.deb; do dpkg-deb --extract "$deb" "$target" || exit; done
)

# from_conda_forge DIR PACKAGE [OPTION...]: installs a package of conda-forge below DIR.
from_conda_forge() {
  local prefix=$1
  shift
  have micromamba || return
  say "fetching $1 from conda-forge, into $prefix"
  micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$@" >&2
}

# Puts the programs that scripts/setup-tools has fetched on PATH.
use_test_tools() {
  local python
  # shellcheck disable=SC2154 # The caller sets it.
  PATH=$root/.tools/node/bin:$root/.tools/ruff/bin:$PATH:$root/.tools/bin:$root/.tools/compiler/bin
  # The tests start Python hundreds of times, and pyenv's shim adds 0.1 s to each.
  if [[ $(command -v python3) == */shims/* ]]; then
    python=$(python3 -c 'import sys; print(sys.executable)')
    PATH=${python%/*}:$PATH
  fi
}
