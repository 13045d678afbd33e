# shellcheck shell=bash
# Helpers for the checks. Each starts at the top of the checkout, with an empty folder in $scratch.
set -euo pipefail
. .ci/common.sh

: "${scratch:?Run this through ./dev check-packaging}"
programs=$PWD/tests/packaging/programs
with_display=$PWD/tests/support/with-display

# A copy that the user has installed must not stand in for the one under test.
unset LD_LIBRARY_PATH GI_TYPELIB_PATH PKG_CONFIG_PATH XDG_DATA_DIRS
export G_DEBUG=fatal-warnings

# Oldest first. The saves of each must open, and the programs in the last one's manual must run.
releases=(1.0 1.1 1.2)
last_release=${releases[-1]}
declare -A commit_of=(
  [1.0]=65b5c50e9c819a3fabdb2abe92f1b69a867d43ff
  [1.1]=008a36d7bec83995c7ccb590f36452674f05a703
  [1.2]=d79290b0ae632d698584aa6f97ff4cc7f5ad9bdf
)

need_releases() {
  local release
  for release in "${releases[@]}"; do
    git cat-file -e "${commit_of[$release]}^{commit}" 2>/dev/null ||
      fail "This check takes $release from commit ${commit_of[$release]}, which is not here." \
        "Run it in a clone with the whole history; git fetch --unshallow completes a shallow one."
  done
}

# show_released FILE: prints it as the last release had it.
show_released() {
  git show "${commit_of[$last_release]}:$1"
}

# read_soname FILE: prints the soname that an .abi file records.
read_soname() {
  sed -n "1s/.*soname='\([^']*\)'.*/\1/p" "$1"
}

# snapshot DIR: makes a repository of the working tree, so that uncommitted changes are checked too.
snapshot() {
  mkdir -p "$1"
  git ls-files -z --cached --others --exclude-standard |
    tar --create --null --files-from=- --ignore-failed-read | tar --extract --no-same-owner -C "$1"
  git -C "$1" init --quiet --initial-branch=main
  git -C "$1" add --all
  git -C "$1" -c user.name=check -c user.email=check@example.org -c commit.gpgsign=false \
    commit --quiet --message=Snapshot
}

# doc_block LANGUAGE: prints that code block of the guide, so that what users paste is what is run.
doc_block() {
  sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" docs/installing.md
}

# with_url URL: replaces the placeholder for the project's address.
with_url() {
  sed "s|https://example.org/pierre-ecs.git|$1|"
}

# install_into PREFIX SOURCE OPTION...: a plain meson install, whose build folder is then removed.
install_into() {
  meson setup "$scratch/build" "$2" --prefix="$1" --libdir=lib -Dwerror=true "${@:3}"
  meson install -C "$scratch/build" --quiet
  rm -rf "$scratch/build"
}

use_prefix() {
  export LD_LIBRARY_PATH=$1/lib GI_TYPELIB_PATH=$1/lib/girepository-1.0
  export PKG_CONFIG_PATH=$1/lib/pkgconfig XDG_DATA_DIRS=$1/share:/usr/share
}

# hide_packages PATTERN: keeps pkg-config from finding those, or an installed copy of this project.
hide_packages() {
  local dir dirs
  mkdir "$scratch/pkgconfig"
  IFS=: read -ra dirs < <(pkg-config --variable=pc_path pkg-config)
  for dir in "${dirs[@]}"; do
    [ -d "$dir" ] || continue
    find "$dir" -name '*.pc' ! -name "$1" ! -name 'pierre*' -exec cp -nt "$scratch/pkgconfig" {} +
  done
  export PKG_CONFIG_LIBDIR=$scratch/pkgconfig
}

# make_consumer: sets up consumer/ in $scratch/app, with the guide's wrap file.
make_consumer() {
  snapshot "$scratch/origin"
  cp -R tests/packaging/consumer "$scratch/app"
  cp "$programs"/* "$scratch/app"
  mkdir "$scratch/app/subprojects"
  doc_block ini | with_url "file://$scratch/origin" >"$scratch/app/subprojects/pierre-ecs.wrap"
}

# build_consumer OPTION...: builds it in $scratch/app/build.
build_consumer() {
  make_consumer
  meson setup "$scratch/app/build" "$scratch/app" --force-fallback-for=pierre-ecs \
    --fatal-meson-warnings -Dwerror=true "$@"
  ninja -C "$scratch/app/build"
}

# expect_emits COMMAND...: runs one of programs/, which all print the same line.
expect_emits() {
  local output
  echo "Running $*"
  output=$(timeout 120 "$@")
  [ "$output" = "4 emits in 100 ms" ] || fail "It printed: $output"
}

# compile_c NAME PACKAGE: builds programs/NAME.c as $scratch/NAME-c, through pkg-config.
compile_c() {
  local flags
  flags=$(pkg-config --cflags --libs "$2")
  # shellcheck disable=SC2086
  cc -Wall -Werror -o "$scratch/$1-c" "$programs/$1.c" $flags
}

# run_in_four_languages NAME PACKAGE [WRAPPER...]
run_in_four_languages() {
  compile_c "$1" "$2"
  cp "$programs/$1.vala" "$scratch"
  (cd "$scratch" && valac --fatal-warnings --pkg "$2" -X -w -o "$1-vala" "$1.vala")

  expect_emits "${@:3}" "$scratch/$1-c"
  expect_emits "${@:3}" "$scratch/$1-vala"
  expect_emits "${@:3}" "$(find_python gi)" "$programs/$1.py"
  expect_emits "${@:3}" gjs -m "$programs/$1.js"
}

use_both_libraries() {
  run_in_four_languages headless pierre-ecs-1
  run_in_four_languages window pierre-ecs-gtk-1 "$with_display" x11
}

# refuse_link FILE PATTERN: fails if the file loads a library whose name matches.
refuse_link() {
  local libraries
  libraries=$(ldd "$1")
  if grep "$2" <<<"$libraries"; then fail "$1 must not load $2"; fi
}
