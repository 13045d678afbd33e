# shellcheck shell=bash
# Helpers for the checks that build the core for another processor, and test it.
. tests/packaging/common.sh

# make_sysroot ARCHITECTURE DIR: unpacks Debian's C library and GLib for that architecture. apt keeps
# its lists and downloads in $scratch, so the machine's own packages and architectures stay as they are.
make_sysroot() {
  local state=$scratch/apt package link
  local apt=(apt-get -qq -o "APT::Architecture=$1" -o "APT::Architectures=$1" -o Debug::NoLocking=true
    -o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state")

  mkdir -p "$state"/{lists,archives}/partial
  touch "$state/status"
  "${apt[@]}" update
  "${apt[@]}" install --yes --download-only --no-install-recommends \
    libc6-dev "libgcc-$(gcc -dumpversion)-dev" libglib2.0-0
  # This one depends on tools that the machine has, and on what only static linking needs.
  (cd "$state/archives" && "${apt[@]}" download libglib2.0-dev)

  rm -rf "$2"
  mkdir -p "$2"
  for package in "$state"/archives/*.deb; do dpkg-deb --extract "$package" "$2"; done
  sed -i '/^Requires.private:/d' "$2"/usr/lib/*/pkgconfig/*.pc
  find "$2" -type l -lname '/*' | while read -r link; do
    ln -sfn "$2$(readlink "$link")" "$link"
  done
  touch "$2/complete"
}

# test_on ARCHITECTURE TRIPLET QEMU CPU_FAMILY: takes the processor's names in Debian, clang,
# qemu and Meson.
test_on() {
  local sysroot=$PWD/_build/sysroot-$1 cross_file=$PWD/_build/cross-$1.ini loader emulator=

  need build clang foreign
  [ -e "$sysroot/complete" ] || make_sysroot "$1" "$sysroot"

  # An x86-64 machine can usually run 32-bit x86 itself, and much faster than qemu.
  loader=$(echo "$sysroot"/lib/ld-linux*)
  "$loader" --version &>/dev/null || emulator="'$3', "

  cat >"$cross_file" <<END
[binaries]
c = ['clang', '--target=$2', '--sysroot=$sysroot']
c_ld = 'lld'
pkgconfig = 'pkg-config'
exe_wrapper = [$emulator'$loader', '--library-path', '$sysroot/lib/$2:$sysroot/usr/lib/$2']

[properties]
needs_exe_wrapper = true
sys_root = '$sysroot'
pkg_config_libdir = '$sysroot/usr/lib/$2/pkgconfig'

[host_machine]
system = 'linux'
cpu_family = '$4'
cpu = '$4'
endian = 'little'
END

  build "$1" --cross-file="$cross_file" -Dwerror=true -Dtests=true \
    -Dgtk=disabled -Dintrospection=disabled -Dvapi=disabled
  # Under qemu, a test that shared its core would come near its timeout.
  run_tests "$1" --suite core --num-processes "$(nproc)"
}
