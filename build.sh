#!/usr/bin/env bash
# Builds, serves, tests and measures Neuromata, and sets up the tools that it needs without root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
source www/tooling/toolchain.sh

usage() {
  cat <<'USAGE'
Usage: ./build.sh [command]
  build          write the npm package to pkg/ and the site to dist/ (the default)
  serve [port]   build, then serve dist/ on localhost (port 8080)
  test           build, then run the native, wasm, API and browser tests
  lint           run rustfmt, clippy, Prettier, ESLint and tsc
  bench [names]  build, then run the benchmarks; see docs/performance.md
USAGE
}

# Compiles one flavour of the core to OUT/neuromata.js and OUT/neuromata_bg.wasm.
build_wasm() {
  local out=$1 profile=$2 optimize=$3
  shift 3
  local compiled=${CARGO_TARGET_DIR:-target}/$WASM_TARGET/$profile/neuromata.wasm
  cargo build --locked --lib --target "$WASM_TARGET" --profile "$profile" "$@"
  [[ $out/neuromata_bg.wasm -nt $compiled && $out/neuromata_bg.wasm -nt build.sh ]] && return
  wasm-bindgen --target web --out-dir "$out" "$compiled"
  rm "$out/neuromata_bg.wasm.d.ts"
  # The first kilobyte is the far end of the stack. Calling it unused lets offsets fold into loads.
  # shellcheck disable=SC2086 # It holds several flags.
  npx wasm-opt $optimize --low-memory-unused --strip-debug --strip-producers --enable-simd --enable-bulk-memory --enable-reference-types \
    --enable-multivalue --enable-nontrapping-float-to-int --enable-sign-ext "$out/neuromata_bg.wasm" -o "$out/neuromata_bg.wasm"
}

build() {
  need_rust
  need_node
  need_cargo_tool wasm-bindgen-cli "$(locked_version wasm-bindgen)" wasm-bindgen
  build_wasm target/full release -O3
  # These two passes make the file smaller, but its gzipped form 10 KB larger.
  # Ordering by name puts like functions together, which gzip rewards.
  build_wasm target/first-view small "-Oz --skip-pass=inlining-optimizing --skip-pass=merge-similar-functions --reorder-functions-by-name --converge" --no-default-features
  node www/tooling/bundle.js
}

run_tests() {
  need_browser
  build
  need_cargo_tool wasm-pack "$WASM_PACK_VERSION" wasm-pack
  cargo test --locked -- ${NEUROMATA_CORPUS:+--include-ignored}
  WASM_BINDGEN_TEST_WEBDRIVER_JSON=$(webdriver_settings) \
    wasm-pack test --mode no-install --headless --chrome --chromedriver "$CHROMEDRIVER" -- --locked --test web
  node --test --test-concurrency=1 tests/api/*.test.js tests/page/*.test.js
}

lint() {
  build
  cargo fmt --check
  rustfmt --check --edition 2024 tests/fuzz/targets/*.rs
  cargo clippy --locked --all-targets -- -D warnings
  cargo clippy --locked --all-targets --target "$WASM_TARGET" -- -D warnings
  cargo clippy --locked --no-default-features --target "$WASM_TARGET" -- -D warnings
  cargo clippy --locked --manifest-path tests/fuzz/Cargo.toml -- -D warnings
  npx prettier --check --log-level warn www tests benches ./*.js
  npx eslint --max-warnings 0 .
  npx tsc
}

case ${1:-build} in
  build) build ;;
  serve) build && exec node www/tooling/serve.js dist "${2:-8080}" ;;
  test) run_tests ;;
  lint) lint ;;
  bench) need_browser && build && node benches/main.js "${@:2}" ;;
  -h | --help | help) usage ;;
  *) usage >&2 && exit 2 ;;
esac
