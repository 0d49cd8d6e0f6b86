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
