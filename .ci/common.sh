# shellcheck shell=bash
# Helpers for ./dev and the scripts that it runs, all from the top of the checkout.

fail() {
  echo "$*" >&2
  exit 1
}

# sources PATHSPEC...: lists tracked files and new ones alike.
sources() {
  git ls-files --cached --others --exclude-standard -- "$@"
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# The first python3 on PATH is often not the one that the system's modules belong to.
find_python() {
  local python
  for python in python3 /usr/bin/python3; do
    "$python" -c "import $1" 2>/dev/null && command -v "$python" && return
  done
}

has_python_module() {
  find_python "$1" >/dev/null
}

# need GROUP...: installs what is missing from those groups of .ci/packages.
need() {
  local group package probe missing=()
  while read -r group package probe; do
    if [[ " $* " == *" $group "* ]] && ! (set +o pipefail && eval "$probe") >/dev/null 2>&1; then
      missing+=("$package")
    fi
  done <.ci/packages

  [ ${#missing[@]} = 0 ] && return
  if ! command -v apt-get >/dev/null; then
    echo "Please install what Debian calls: ${missing[*]}" >&2
    exit 1
  fi
  echo "Installing these Debian packages: ${missing[*]}"
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

# need_conda FOLDER PACKAGE...: installs those of conda-forge's packages there, unless that is done.
need_conda() {
  [ "$(cat "$1/complete" 2>/dev/null)" = "${*:2}" ] && return
  command -v micromamba >/dev/null || fail "This needs micromamba."
  rm -rf "$1"
  micromamba create --yes --quiet --root-prefix "$PWD/_build/conda-cache" --prefix "$1" \
    --override-channels -c conda-forge "${@:2}"
  echo "${*:2}" >"$1/complete"
}

# build NAME OPTION...: configures _build/NAME unless it has these options, and compiles it:
# all of it, or what $only_targets names. Commands may share a finished build side by side.
# A new version starts afresh, since the old one's files would stay, and spoil the coverage.
build() {
  local dir=_build/$1 stamp
  shift
  stamp="$(grep -m1 '^ *version:' meson.build) options: $*"
  if [ "$(cat "$dir/options" 2>/dev/null)" != "$stamp" ]; then
    rm -rf "$dir"
    mkdir -p _build
    echo "Building in $dir" >&2
    meson setup "$dir" -Dgtk=enabled -Dintrospection=enabled -Dvapi=enabled "$@" >"$dir.log" ||
      { cat "$dir.log" && exit 1; }
    echo "$stamp" >"$dir/options"
  fi
  # shellcheck disable=SC2086 # It is a list.
  flock "$dir" ninja --quiet -C "$dir" ${only_targets:-} >"$dir.log" || { cat "$dir.log" && exit 1; }
}

# Builds what users get by default, and its manual, in _build/library.
build_library() {
  need build docs
  build library -Dwerror=true -Ddocs=enabled
}

# build_tests NAME OPTION...: builds the tests and the examples, with warnings as errors.
build_tests() {
  build "$1" -Dwerror=true -Dtests=true -Dexamples=true -Dsysprof=enabled "${@:2}"
}

# run_tests NAME ARGUMENT...: runs meson test there, and ends with "N passed, N failed".
# A test that was skipped for lack of a tool counts as failed. Window tests mostly wait for frames,
# so several tests share a core.
run_tests() {
  local dir=_build/$1 status=0
  shift
  rm -f "$dir"/meson-logs/testlog*.json
  meson test -C "$dir" --no-rebuild --print-errorlogs --num-processes $((4 * $(nproc))) "$@" ||
    status=$?
  python3 .ci/count_tests.py "$dir"/meson-logs/testlog*.json && return $status
}
