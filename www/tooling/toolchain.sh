# shellcheck shell=bash
# Finds or installs the tools that build.sh needs. What it installs goes to a cache outside the checkout.

RUST_VERSION=1.96.0
OLDEST_RUST=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
NODE_VERSION=22.20.0
OLDEST_NODE=20.19
WASM_PACK_VERSION=0.14.0
WASM_TARGET=wasm32-unknown-unknown
CACHE=${NEUROMATA_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/neuromata}

has() { command -v "$1" >/dev/null; }
say() { echo "build.sh: $*" >&2; }
fail() { say "$@" && exit 1; }
at_least() { [[ $(printf '%s\n' "$1" "$2" | sort -V | head -n 1) == "$1" ]]; }
locked_version() { sed -n "/^name = \"$1\"\$/{n;s/version = \"\(.*\)\"/\1/p;}" Cargo.lock; }

from_conda_forge() {
  local prefix=$CACHE/$1
  shift
  has micromamba && say "installing $* into $prefix" && micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@" >&2
}

rust_is_recent() { has cargo && at_least "$OLDEST_RUST" "$(rustc --version 2>/dev/null | cut -d ' ' -f 2)"; }
rust_is_ready() { rust_is_recent && [[ -d $(rustc --print target-libdir --target "$WASM_TARGET") ]]; }

use_cached_rust() {
  [[ -d $CACHE/rustup ]] && export RUSTUP_HOME=$CACHE/rustup CARGO_HOME=$CACHE/cargo
  PATH=$CACHE/rust/bin:$CACHE/cargo/bin:$PATH
  rust_is_ready
}

install_rustup() {
  say "installing Rust $RUST_VERSION into $CACHE"
  curl --proto '=https' -fsS https://sh.rustup.rs | RUSTUP_HOME=$CACHE/rustup CARGO_HOME=$CACHE/cargo \
    sh -s -- -y --no-modify-path --default-toolchain "$RUST_VERSION" --target "$WASM_TARGET"
}

need_rust() {
  has cc || fail "Rust needs a C compiler to link with. Install build-essential, or Xcode's command line tools."
  rust_is_ready && return
  rust_is_recent && has rustup && rustup target add "$WASM_TARGET" && rust_is_ready && return
  use_cached_rust && return
  from_conda_forge rust "rust=$RUST_VERSION" "rust-std-$WASM_TARGET=$RUST_VERSION" || install_rustup || true
  use_cached_rust || fail "Install Rust $OLDEST_RUST or later with the target $WASM_TARGET; see https://rustup.rs."
}

node_is_ready() { has node && has npm && at_least "$OLDEST_NODE" "$(node --print process.versions.node)"; }

download_node() {
  local system
  system=$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
  say "installing Node.js $NODE_VERSION into $CACHE/node"
  mkdir -p "$CACHE/node"
  curl --proto '=https' -fsS "https://nodejs.org/dist/v$NODE_VERSION/node-v$NODE_VERSION-$system.tar.gz" | tar -xz --strip-components 1 -C "$CACHE/node"
}

need_node() {
  node_is_ready || PATH=$CACHE/node/bin:$PATH
  node_is_ready || from_conda_forge node "nodejs=${NODE_VERSION%%.*}" || download_node || true
  hash -r
  node_is_ready || fail "Install Node.js $OLDEST_NODE or later; see https://nodejs.org."
  [[ ! package-lock.json -nt node_modules/.package-lock.json ]] || npm ci --include=dev --ignore-scripts --no-audit --no-fund >&2
}

# The name that the makers of wasm-bindgen and wasm-pack give to this system in their releases.
release_target() {
  local processor
  processor=$(uname -m | sed 's/arm64/aarch64/')
  case $(uname -s) in
    Linux) echo "$processor-unknown-linux-musl" ;;
    Darwin) echo "$processor-apple-darwin" ;;
  esac
}

# Unpacks a tool's programs from a release of its makers on GitHub.
from_release() {
  local program=$1 tag=$2 bin=$3/bin
  local url
  url=https://github.com/wasm-bindgen/$program/releases/download/$tag/$program-$tag-$(release_target).tar.gz
  mkdir -p "$bin"
  curl --proto '=https' --connect-timeout 10 -fsL "$url" | tar -xz --strip-components 1 -C "$bin" 2>/dev/null
}

# Without optimisation a tool compiles much sooner, and still does its job in seconds.
from_source() {
  local crate=$1 version=$2 root=$3
  say "no prebuilt $crate $version could be fetched, so it is compiled into $root, once"
  CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 \
    cargo install --quiet "$crate" --version "$version" --locked --force --root "$root"
}

has_version() { hash -r && [[ $("$1" --version 2>/dev/null) == *" $2"* ]]; }

# It must be the very version of the library that the crate is compiled with.
need_wasm_bindgen() {
  local version root
  version=$(locked_version wasm-bindgen)
  root=$CACHE/wasm-bindgen-$version
  PATH=$root/bin:$PATH
  has_version wasm-bindgen "$version" && return
  from_release wasm-bindgen "$version" "$root" && has_version wasm-bindgen "$version" && return
  from_source wasm-bindgen-cli "$version" "$root"
}

need_wasm_pack() {
  local version=$WASM_PACK_VERSION
  local root=$CACHE/wasm-pack-$version
  PATH=$root/bin:$PATH
  has_version wasm-pack "$version" && return
  from_conda_forge "wasm-pack-$version" "wasm-pack=$version" && has_version wasm-pack "$version" && return
  from_release wasm-pack "v$version" "$root" && has_version wasm-pack "$version" && return
  from_source wasm-pack "$version" "$root"
}

find_browser() {
  local name
  for name in chromium chromium-browser google-chrome "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    CHROME=${CHROME:-$(command -v "$name" || true)}
  done
  CHROMEDRIVER=${CHROMEDRIVER:-$(command -v chromedriver || true)}
  export CHROME CHROMEDRIVER
  [[ -n $CHROME && -n $CHROMEDRIVER ]]
}

# Installs Debian packages if that takes no password.
from_apt() {
  local elevate=()
  [[ $(id -u) == 0 ]] || elevate=(sudo -n)
  has apt-get && "${elevate[@]}" apt-get update -qq && "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >&2
}

need_browser() {
  find_browser || { from_apt chromium chromium-driver && find_browser; } ||
    fail "The tests need Chromium or Chrome, and its driver. Install them (Debian: apt install chromium chromium-driver; macOS: brew install --cask google-chrome chromedriver), or set CHROME and CHROMEDRIVER to their paths."
}

# Prints the path of a file that tells wasm-pack's test runner how to start the browser.
webdriver_settings() {
  local file=$PWD/target/webdriver.json sandbox=
  # Chrome refuses to run as root with its sandbox on.
  [[ $(id -u) == 0 ]] && sandbox=', "--no-sandbox"'
  echo "{\"goog:chromeOptions\": {\"binary\": \"$CHROME\", \"args\": [\"--disable-background-networking\", \"--disable-component-update\"$sandbox]}}" >"$file"
  echo "$file"
}
