# shellcheck shell=bash
# What the scripts and .ci/run share: finding Rust, and installing system packages.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$root/Cargo.toml")
# shellcheck disable=SC2034
web_player=${CARGO_TARGET_DIR:-$root/target}/release/reprise.html
# Messages of panics name their source files, and what is sent to others should not name its maker's folders.
# shellcheck disable=SC2034
hide_cargo_home=--remap-path-prefix=${CARGO_HOME:-${HOME:-}/.cargo}=cargo

if [[ $(uname) == Linux ]]; then
    export CMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE:-$root/scripts/lib/sfml.cmake}
fi

# By their names in Debian and Ubuntu.
linker_packages=(gcc libc6-dev)
window_packages=(cmake g++ make pkg-config libx11-dev libxrandr-dev libxcursor-dev libudev-dev libgl-dev
    libgl1-mesa-dri libfreetype-dev libopenal-dev libvorbis-dev libflac-dev)
test_packages=(xvfb xauth xdotool x11-xkb-utils xkb-data imagemagick umockdev ffmpeg)

say() {
    printf '%s\n' "$*" >&2
}

# Says how long a build is likely to take, unless it has been done before.
# Arguments: what the build leaves in the target folder, and the minutes that it takes on two cores.
announce_first_build() {
    [[ -e ${CARGO_TARGET_DIR:-$root/target}/$1 ]] ||
        say "The first build takes about $2 minutes on two cores, and less on more. Later ones reuse it."
}

# Installs those of the named packages that are missing.
need_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        say "This system has no apt-get. If the build fails, install what Debian calls: $*"
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    say "Installing: ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || { say "That takes root, and there is no sudo. Install them, and try again."; exit 2; }
        as_root=(sudo)
    fi
    # One unreachable source should not stop an install from the others.
    "${as_root[@]}" apt-get update -qq >&2 || true
    # Another script may be installing too.
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=900 "${missing[@]}" >&2
}

need_rust() {
    command -v cargo >/dev/null || PATH="${CARGO_HOME:-${HOME:-}/.cargo}/bin:$PATH"
    local version
    if ! version=$(rustc --version 2>/dev/null | cut -d ' ' -f 2) || ! command -v cargo >/dev/null; then
        say "Reprise needs Rust $oldest_rust or newer. Install it from https://rustup.rs, and try again."
        exit 2
    fi
    if [[ $(printf '%s\n' "$oldest_rust" "$version" | sort -V | head -n 1) != "$oldest_rust" ]]; then
        say "Reprise needs Rust $oldest_rust or newer, and this is $version. Run: rustup update stable"
        exit 2
    fi
}

need_headless_tools() {
    need_rust
    need_packages "${linker_packages[@]}"
}

need_window_tools() {
    need_rust
    need_packages "${linker_packages[@]}" "${window_packages[@]}"
}

need_test_tools() {
    need_rust
    need_packages "${linker_packages[@]}" "${window_packages[@]}" "${test_packages[@]}"
    # Ubuntu has Chromium only as a snap, so there CHROMIUM can name another build of it.
    command -v "${CHROMIUM:-chromium}" >/dev/null || need_packages chromium
}
