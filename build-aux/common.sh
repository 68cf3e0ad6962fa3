# shellcheck shell=sh
# What the scripts here share: installing what is missing, and building. Sourced, with $top set.
: "${top:?}"
build=${WATERGLASS_BUILD:-$top/build}
# shellcheck disable=SC2034 # For the checks that keep something large between runs.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/waterglass

build_packages='gcc libc6-dev meson pkg-config gettext libadwaita-1-dev libepoxy-dev zlib1g-dev
  libgdk-pixbuf-2.0-dev libgtksourceview-5-dev libjson-glib-dev liblzma-dev python3-markdown
  libegl1 libgles2 libgl1-mesa-dri adwaita-icon-theme librsvg2-common
  shared-mime-info fonts-dejavu-core'
sound_packages='libgtk-4-media-gstreamer gstreamer1.0-plugins-good'
test_packages='appstream desktop-file-utils libglib2.0-bin mandoc
  locales xvfb xauth dbus at-spi2-core fonts-cantarell xdotool'
bench_packages='python3-pil imagemagick libstb0'
lint_packages='clang-format clang-tidy shellcheck git'
release_packages='git xz-utils libglib2.0-bin'
flatpak_packages='flatpak flatpak-builder ostree elfutils jq appstream-util libxml2-utils fonts-cantarell'
picture_packages='imagemagick gifsicle fonts-cantarell'

# Takes names of the groups above.
install_packages() {
  wanted=
  for group in "$@"; do
    case $group in
      build) wanted="$wanted $build_packages" ;;
      sound) wanted="$wanted $sound_packages" ;;
      test) wanted="$wanted $test_packages" ;;
      bench) wanted="$wanted $bench_packages" ;;
      lint) wanted="$wanted $lint_packages" ;;
      fuzz) wanted="$wanted clang libclang-rt-dev lld llvm" ;;
      release) wanted="$wanted $release_packages" ;;
      flatpak) wanted="$wanted $flatpak_packages" ;;
      picture) wanted="$wanted $picture_packages" ;;
    esac
  done

  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu. If what follows fails, install your system's equivalents of:" >&2
    echo "$wanted" | xargs echo ' ' >&2
    return
  fi

  set --
  for package in $wanted; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || set -- "$@" "$package"
  done
  [ $# -gt 0 ] || return 0

  echo "Installing: $*" >&2
  sudo=
  [ "$(id -u)" -eq 0 ] || sudo=sudo
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2
}

# Takes options for `meson setup`.
configure() {
  if [ ! -f "$build/build.ninja" ]; then
    meson setup "$build" "$top" "$@" >&2
  elif [ $# -gt 0 ]; then
    meson configure "$build" "$@" >&2
  fi
}
