# shellcheck shell=bash
# What the tests in shell share. Sourced, with $suite set.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
count=0

# Takes a function, and the tool that it needs. The function fails by its status or by printing.
check() {
  local output
  count=$((count + 1))
  if ! command -v "${2:-bash}" >/dev/null; then
    echo "ok $count /${suite:?}/$1 # SKIP $2 is not installed"
  elif output=$("$1" 2>&1) && [[ -z $output ]]; then
    echo "ok $count /${suite:?}/$1"
  else
    echo "not ok $count /${suite:?}/$1"
    echo "# ${output//$'\n'/$'\n# '}"
  fi
}
