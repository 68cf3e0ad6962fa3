# shellcheck shell=sh
# Driving a window from a script, on the screen of tests/support/with-display. Sourced.
id=io.github.waterglass.Waterglass

die() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# Takes what to say, then a command that must succeed.
expect() {
  what=$1
  shift
  "$@" >/dev/null || die "FAILED: $what"
  echo "ok: $what"
}

# Takes a command, and runs it until it succeeds, for two minutes at most.
wait_for() {
  for _ in $(seq 240); do
    "$@" >/dev/null 2>&1 && return
    sleep 0.5
  done
  die "waited in vain for: $*"
}

wait_for_title() {
  wait_for xdotool search --onlyvisible --name "^$1"
}

# Takes a method of the window's actions, and its arguments.
call() {
  method=$1
  shift
  gdbus call -e -d $id -o /io/github/waterglass/Waterglass/window/1 -m "org.gtk.Actions.$method" "$@"
}

# Takes the name of an action, and perhaps its value as a GVariant.
act() {
  call Activate "$1" "[${2:+<$2>}]" '{}' >/dev/null
}

is_on() {
  call Describe "$1" | grep -qF '[<true>]'
}

# Takes the command that opens the window. Any warning ends it.
open_window() {
  G_DEBUG=fatal-warnings "$@" &
  window=$!
  wait_for_title '.*Waterglass'
}

close_window() {
  gapplication action $id quit
  wait "$window" || die "the window ended with status $?"
}

# Takes a game's folder, one of its textures, and a folder to write in. The window, which is open
# on that game, must export the same PNG as the caller's function "cli".
compare_exports() {
  rm -f "$3/cli.png" "$3/window.png"
  cli export "$1" "$2" -o "$3/cli.png" >/dev/null
  act select "'$2'"
  wait_for_title "${2##*.} "
  act export-to "'$3/window.png'"
  wait_for test -f "$3/window.png"
  expect "the window and the command line export the same $2" cmp "$3/cli.png" "$3/window.png"
}

# Takes the installed sample and a folder to write in. The caller's functions "cli" and "window"
# run the two programs.
try_sample() {
  expect 'the sample has every texture' cli export "$1" -o "$2/textures" --procedural
  expect 'GL and the CPU draw the same' cli gputest
  open_window window --sample
  wait_for_title 'Pool '
  compare_exports "$1" Bathhouse.Wall.GlazedTiles "$2"
  is_on tile && die 'tiling was on from the start'
  act tile
  close_window

  open_window window --sample --select Bathhouse.Wall.GlazedTiles
  wait_for_title 'GlazedTiles '
  expect 'a view option is remembered' is_on tile
  act tile
  close_window
}

# Takes a language. Newer C libraries translate nothing in C.UTF-8, and a sandbox may lack the user's locale.
print_help() {
  for locale in C.UTF-8 "${LANG:-C}"; do
    LANG=$locale LC_ALL='' LANGUAGE=$1 cli --help
  done
}

# Every translation must be installed where the caller's function "cli" finds it.
check_languages() {
  sed 's/#.*//' "${top:?}/po/LINGUAS" | xargs -rn 1 | while read -r language; do
    expect "the translation into $language" test "$(print_help "$language")" != "$(print_help en)"
  done
}
