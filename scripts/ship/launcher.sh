#!/bin/sh
# @TOOL@, of Sluice. Two archives follow this script: Deno, and the tool. The first run unpacks them
# into the user's cache, under names made from their contents.

fail() {
  printf '%s\n' "@TOOL@: $1" >&2
  exit 1
}

# Runs a standard program, whatever the PATH is.
system() (
  PATH=/usr/bin:/bin${PATH:+:$PATH}
  exec "$@"
)

have_cache() {
  [ -d "$cache" ] || system mkdir -p -m 700 "$cache" 2>/dev/null
}

# Unpacks folder $1 from the $3 bytes after byte $2. It appears whole or not at all.
unpack() (
  [ "$(system wc -c <"$0")" -ge @SIZE@ ] || fail "$0 is truncated; copy it again"
  draft=$cache/unpacking-$$
  trap 'system rm -rf "$draft"' EXIT
  trap 'exit 130' HUP INT TERM
  draft=$(system mktemp -d "$cache/unpacking-XXXXXX") ||
    fail "cannot write to $cache; set XDG_CACHE_HOME to another folder"
  system tail -c "+$(($2 + 1))" <"$0" 2>/dev/null | system head -c "$3" |
    system tar -xmozf - -C "$draft" ||
    fail "cannot unpack into $cache: its disk is full, or $0 is damaged"
  # This fails if another run was quicker, which is as good.
  system mv "$draft/$1" "$cache/" 2>/dev/null || [ -d "$cache/$1" ] || fail "cannot write to $cache"
)

cache=${XDG_CACHE_HOME:-$HOME/.cache}/sluice
if [ -z "$XDG_CACHE_HOME$HOME" ] || ! have_cache; then
  # Not TMPDIR, which is often new for each job.
  cache=/tmp/sluice-$(system id -u)
  have_cache || fail "cannot make $cache; set XDG_CACHE_HOME to a folder of your own"
  [ ! -h "$cache" ] || fail "$cache is a link; set XDG_CACHE_HOME to a folder of your own"
fi
# Whoever owns the cache chooses what runs.
[ -O "$cache" ] || fail "$cache belongs to someone else; set XDG_CACHE_HOME to a folder of your own"

[ -d "$cache/@RUNTIME@" ] || unpack @RUNTIME@ @RUNTIME_RANGE@ || exit
[ -d "$cache/@APP@" ] || unpack @APP@ @APP_RANGE@ || exit
[ -x "$cache/@RUNTIME@/deno" ] ||
  fail "cannot run Deno from $cache; remove that folder, or set XDG_CACHE_HOME to another disk"

export DENO_DIR="$cache/@APP@/cache" NPM_CONFIG_REGISTRY=@REGISTRY@
export DENO_NO_UPDATE_CHECK=1 DENO_NO_PACKAGE_JSON=1
@DETECT_NOHUP@

exec "$cache/@RUNTIME@/deno" @RUN@ --cached-only --frozen --lock="$cache/@APP@/deno.lock" \
  --no-prompt "$cache/@APP@/@ENTRY@" "$@"
