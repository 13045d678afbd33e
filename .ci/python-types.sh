# shellcheck shell=bash
# Helpers that type-check Python against pygobject-stubs and the stubs generated from our GIR files.

# copy_gi_stubs DIR: puts pygobject-stubs there. Debian has no package of it, so it comes from
# conda-forge, unless GI_STUBS names a gi-stubs folder that is installed already.
copy_gi_stubs() {
  local version=2.13.0
  local prefix=$PWD/_build/pygobject-stubs-$version

  if [ -z "${GI_STUBS:-}" ] && [ ! -e "$prefix/complete" ]; then
    command -v micromamba >/dev/null ||
      fail "Checking Python types needs pygobject-stubs $version. Install micromamba, which will" \
        "fetch it, or install it yourself and set GI_STUBS to its gi-stubs folder."
    rm -rf "$prefix"
    micromamba create --yes --quiet --root-prefix "$prefix-cache" --prefix "$prefix" --no-deps \
      --override-channels -c conda-forge "pygobject-stubs=$version"
    touch "$prefix/complete"
  fi

  rm -rf "$1"
  mkdir -p "$1"
  cp -RL "${GI_STUBS:-$(find "$prefix" -name gi-stubs)}" "$1/gi-stubs"
}

# check_python_types DIR PATHSPEC...: runs mypy, with the stubs in DIR, on each folder of sources.
check_python_types() {
  local folder
  sources "${@:2}" | xargs dirname | sort -u | while read -r folder; do
    PYTHONPATH=$1 mypy --config-file .ci/mypy.ini "$folder"/*.py || exit
  done
}
