# The packages for other languages, and the checks on them. `./dev` sources this, from the top of the checkout.

# Without this, a step that fails inside $(…) would go unnoticed. The old bash of macOS has not got it.
shopt -s inherit_errexit 2>/dev/null || true

TARGET=${CARGO_TARGET_DIR:-$PWD/target}
PACKAGES=$TARGET/packages
VERSION=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)

# Runs cargo for another platform. Its standard library comes through rustup where that works, and else from conda-forge.
cargo_for() {
  local target=$1 verb=$2 rust=$TARGET/rust-$1
  if [[ -d $(rustc --print target-libdir --target "$target") ]] || rustup target add "$target" >&2; then
    cargo "$verb" --locked --target "$target" "${@:3}"
    return
  fi
  if ! command -v micromamba >/dev/null; then
    echo "Rust's standard library for $target is missing. Install rustup or micromamba, and run this again." >&2
    exit 1
  fi
  # A compiler takes only the standard library of its own version.
  local version=1.96.0
  [[ $target != aarch64-unknown-linux-gnu ]] || version=1.94.0
  [[ -d $rust ]] || micromamba create --yes --quiet --prefix "$rust" --channel conda-forge {rust,"rust-std-$target"}=$version >&2
  # That Rust may be another version, whose new lints are only warnings here.
  local lints=()
  [[ $verb != clippy ]] || lints=(--cap-lints warn)
  PATH=$rust/bin:$PATH cargo "$verb" --locked --ignore-rust-version --target "$target" "${@:3}" "${lints[@]}"
}

fresh_folder() { rm -rf "$1" && mkdir -p "$1"; }

# Writes a wasm module of bindings/web into a folder, with its JavaScript and its types.
wasm_into() {
  cargo_for wasm32-unknown-unknown build --profile web --package waterline-web "${@:2}"
  cargo run --locked --quiet --package waterline-web-glue -- "$TARGET/wasm32-unknown-unknown/web/waterline_web.wasm" "$1"
}

package_c() {
  ensure "${BUILD[@]}"
  local folder=$PACKAGES/waterline-c
  cargo build --release --locked --package waterline-c
  fresh_folder "$folder"
  mkdir -p "$folder/lib/pkgconfig"
  cp -r bindings/c/{include,examples} "$folder"
  for name in libwaterline.{a,so,dylib} waterline.{lib,dll,dll.lib}; do
    [[ ! -e $TARGET/release/$name ]] || cp "$TARGET/release/$name" "$folder/lib"
  done
  sed "s/VERSION/$VERSION/" bindings/c/waterline.pc >"$folder/lib/pkgconfig/waterline.pc"
  tar -C "$PACKAGES" -czf "$folder.tar.gz" waterline-c
  echo "$folder.tar.gz"
}

package_python() {
  ensure "${BUILD[@]}" python3-pip=python:pip
  rm -f "$PACKAGES"/*.whl
  python3 -m pip wheel --quiet --no-deps --wheel-dir "$PACKAGES" ./bindings/python
  ls "$PACKAGES"/*.whl
}

package_js() {
  ensure "${BUILD[@]}" npm=npm
  local folder=$PACKAGES/waterline-js
  fresh_folder "$folder"
  wasm_into "$folder"
  cp bindings/web/package/node.js "$folder"
  sed "s/VERSION/$VERSION/" bindings/web/package/package.json >"$folder/package.json"
  npm pack --silent --pack-destination "$PACKAGES" "$folder" >/dev/null
  echo "$PACKAGES/waterline-$VERSION.tgz"
}

package_web() {
  ensure "${BUILD[@]}" npm=npm
  local site=$PACKAGES/waterline-web work=$TARGET/page
  fresh_folder "$site"
  fresh_folder "$work"
  cp -r bindings/web/{page,package.json,package-lock.json,tsconfig.json} "$work"
  wasm_into "$work/page" --features viewer
  (cd "$work" && npm ci --silent && npx tsc --project page --outDir "$site" >&2)
  cp "$work"/page/{page.css,waterline.js,waterline_bg.wasm} "$site"
  cp screenshots/gale.jpg "$site/sea.jpg"
  sed "s/WASM_BYTES/$(($(wc -c <"$site/waterline_bg.wasm")))/" bindings/web/page/index.html >"$site/index.html"
  echo "$site"
}

web() {
  ensure python3=python3
  local site
  site=$(package_web)
  echo "Serving $site at http://localhost:${1:-8000}/"
  python3 -m http.server --bind 127.0.0.1 --directory "$site" "${1:-8000}"
}

package() {
  case ${1:-} in
    c | python | js | web) "package_$1" ;;
    *) usage ;;
  esac
}

# Each check installs its package in $OUTSIDE, away from the checkout, and runs there.
check_c() {
  ensure "${BUILD[@]}" valgrind=valgrind pkgconf=pkg-config
  cargo test --release --locked --package waterline-c
  tar -C "$OUTSIDE" -xzf "$(package_c)"
  local home=$OUTSIDE/waterline-c flags
  read -ra flags <<<"$(PKG_CONFIG_PATH=$home/lib/pkgconfig pkg-config --cflags --libs waterline)"
  local compile=(cc -std=c11 -Wall -Wextra -Wpedantic -Werror -O1 -g "-Wl,-rpath,$home/lib")
  local watch=(valgrind --quiet --error-exitcode=1 --leak-check=full)
  "${compile[@]}" "$home/examples/float.c" "${flags[@]}" -o "$OUTSIDE/float"
  "${watch[@]}" "$OUTSIDE/float"
  "${compile[@]}" bindings/c/tests/api.c "${flags[@]}" -pthread -o "$OUTSIDE/api"
  "$OUTSIDE/api" --coast
  # Saving a file makes Rust name the main thread, in 48 bytes that valgrind calls possibly lost.
  "${watch[@]}" --{errors-for,show}-leak-kinds=definite,indirect "$OUTSIDE/api"
  c++ -fsyntax-only -Wall -Werror -x c++ "$home/include/waterline_maps.h"
  # This one takes the static library.
  "${compile[@]}" -I "$home/include" bindings/proof/transect.c "$home/lib/libwaterline.a" -lm -o "$OUTSIDE/transect"
}

check_python() {
  ensure "${DRAW[@]}" python3-venv=python:ensurepip
  python3 -m venv "$OUTSIDE/python"
  local python=("$OUTSIDE/python/bin/python" -B -m) settings=$PWD/bindings/python/pyproject.toml sources=$PWD/bindings
  "${python[@]}" pip install --quiet "$(package_python)[test]"
  (
    cd "$OUTSIDE"
    "${python[@]}" ruff format --no-cache --check --config "$settings" "$sources"
    "${python[@]}" ruff check --no-cache --config "$settings" "$sources"
    "${python[@]}" mypy --config-file "$settings" "$sources/python/examples"
    "${python[@]}" mypy.stubtest waterline
    "${python[@]}" pytest --quiet -p no:cacheprovider "$sources/python/tests"
  )
}

check_js() {
  local package folder=$OUTSIDE/js
  package=$(package_js)
  cp -r bindings/web "$folder"
  (
    cd "$folder"
    npm ci --silent
    npm install --silent --no-save "$package"
    npx biome ci
    npx tsc
    node --test out/tests/model.test.js
  )
}

# It runs in the folder that check_js has made.
check_web() {
  ensure chromium=chromium
  local site
  site=$(package_web)
  cp -r "$site" "$OUTSIDE/site"
  fresh_folder "$TARGET/web-screenshots"
  (cd "$OUTSIDE/js" && SITE=$OUTSIDE/site SCREENSHOTS=$TARGET/web-screenshots node --test out/tests/page.test.js)
}

# It runs what check_c, check_python and check_js have installed.
check_proof() {
  ensure gcc-aarch64-linux-gnu=aarch64-linux-gnu-gcc libc6-dev-arm64-cross=/usr/aarch64-linux-gnu/lib/crt1.o qemu-user=qemu-aarch64
  cargo build --release --locked --package waterline-proof
  CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
    cargo_for aarch64-unknown-linux-gnu build --release --package waterline-proof
  TRANSECT_RUST="'$TARGET/release/waterline-proof'" TRANSECT_C="'$OUTSIDE/transect'" \
    TRANSECT_WASM="node '$OUTSIDE/js/out/tests/transect.js'" \
    TRANSECT_ARM64="qemu-aarch64 -L /usr/aarch64-linux-gnu '$TARGET/aarch64-unknown-linux-gnu/release/waterline-proof'" \
    "$OUTSIDE/python/bin/python" -B -m pytest --quiet -p no:cacheprovider bindings/proof
}

# Bevy takes too long to build here, so its tests and its example are only checked.
check_bevy() {
  local version cargo lints=(--deny warnings) rust=$TARGET/rust-bevy
  version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' bindings/bevy/Cargo.toml)
  if rustup toolchain install "$version" --profile minimal --component clippy --no-self-update; then
    cargo=(rustup run "$version" cargo)
  else
    [[ -d $rust ]] || micromamba create --yes --quiet --prefix "$rust" --channel conda-forge rust=1.96.0
    cargo=(env "PATH=$rust/bin:$PATH" cargo) lints+=(--cap-lints warn)
  fi
  cargo fmt --check --manifest-path bindings/bevy/Cargo.toml
  "${cargo[@]}" clippy --locked --ignore-rust-version --all-targets --manifest-path bindings/bevy/Cargo.toml \
    --target-dir "$TARGET/bevy" -- "${lints[@]}"
}

check_lints() {
  cargo fmt --all --check
  cargo clippy --release --locked --workspace --exclude waterline --all-targets -- --deny warnings
  cargo_for wasm32-unknown-unknown clippy --release --package waterline-web --features viewer -- --deny warnings
}

check_desktops() {
  for target in x86_64-pc-windows-msvc aarch64-apple-darwin; do cargo_for "$target" check --release; done
}

run_checks() {
  for check in "$@"; do
    declare -F "check_$check" >/dev/null || usage
    echo "Checking: $check, at $SECONDS s" >&2
    "check_$check"
  done
}

platforms() {
  ensure "${BUILD[@]}"
  OUTSIDE=$(mktemp -d)
  trap 'rm -rf "$OUTSIDE"; jobs -p | xargs kill 2>/dev/null || true' EXIT
  if (($#)); then
    run_checks "$@"
    return
  fi
  # Bevy builds in a folder of its own, so it can fill the cores that the others leave idle.
  run_checks bevy &
  run_checks lints c python js proof desktops
  wait $!
  run_checks web
}
