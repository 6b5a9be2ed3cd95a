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

# Writes a compiled core to OUT/neuromata.js and OUT/neuromata_bg.wasm.
bind_wasm() {
  local profile=$1 out=$2
  local compiled=${CARGO_TARGET_DIR:-target}/$WASM_TARGET/$profile/neuromata.wasm
  local module=$out/neuromata_bg.wasm
  [[ $out/done -nt $compiled && $out/done -nt build.sh && $out/done -nt www/tooling/optimize.js ]] && return
  wasm-bindgen --target web --out-dir "$out" "$compiled"
  rm "$module.d.ts"
  node www/tooling/optimize.js "$profile" "$module"
  touch "$out/done"
}

build() {
  need_rust
  # The full core takes longest, and most of that on one processor. All else is done meanwhile.
  cargo build --locked --lib --target "$WASM_TARGET" --release &
  local full_core=$!
  trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
  need_node
  need_wasm_bindgen
  # Cargo optimises across crates only if it builds no rlib. That makes this core 11 KB smaller, but
  # the full one larger.
  cargo rustc --locked --lib --crate-type cdylib --target "$WASM_TARGET" --profile small --no-default-features
  bind_wasm small target/first-view
  wait "$full_core"
  bind_wasm release target/full
  node www/tooling/bundle.js
}

# Some native tests are marked as ignored, as they need something that a machine may lack.
test_natively() {
  local skipped=$1
  cargo test --locked
  if has dot; then
    cargo test --locked --test core -- --ignored graphviz
  else
    echo "the round trip through Graphviz: needs dot" >>"$skipped"
  fi
  if [[ -n ${NEUROMATA_CORPUS:-} ]]; then
    cargo test --locked --test core -- --ignored --skip graphviz
  else
    echo "the native tests on files from other tools: need NEUROMATA_CORPUS" >>"$skipped"
  fi
}

report_skipped() {
  [[ -s $1 ]] || { say "all tests ran and passed" && return; }
  printf '\n%s\n' "======== SKIPPED: the tests that ran have passed, but THESE DID NOT RUN ========"
  sed 's/^/  - /' "$1"
  echo "docs/architecture.md says what they need."
}

run_tests() {
  need_browser
  build
  need_wasm_pack
  local native=target/skipped-native.txt scripted=target/skipped-in-node.txt
  : >"$native"
  test_natively "$native"
  WASM_BINDGEN_TEST_WEBDRIVER_JSON=$(webdriver_settings) \
    wasm-pack test --mode no-install --headless --chrome --chromedriver "$CHROMEDRIVER" -- --locked --test web
  node --test --test-concurrency=1 --test-reporter=spec --test-reporter-destination=stdout \
    --test-reporter=./tests/support/skipped.js --test-reporter-destination="$scripted" \
    tests/api/*.test.js tests/page/*.test.js
  cat "$native" "$scripted" >target/skipped.txt
  report_skipped target/skipped.txt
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
