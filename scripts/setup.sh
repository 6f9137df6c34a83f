# shellcheck shell=bash
# The Debian and Ubuntu packages that judge needs, and how to get those that are missing.

build_packages=(g++ cmake ninja-build pkg-config nlohmann-json3-dev libspdlog-dev libfmt-dev
  libcli11-dev libseccomp-dev libyaml-cpp-dev libssl-dev libarchive-dev libpugixml-dev libutfcpp-dev
  libtomlplusplus-dev libicu-dev libcsv-dev libpcre2-dev libxml2-dev libkainjow-mustache-dev
  libsqlite3-dev)

# Boost.Process v2 came with Boost 1.81, which Debian 12 has but not as its default.
if grep -qs '^VERSION_CODENAME=bookworm' /etc/os-release; then
  build_packages+=(libboost1.81-dev)
else
  build_packages+=(libboost-dev)
fi

# shellcheck disable=SC2034
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev python3 python3-pip python3-setuptools
  python3-wheel python3-pytest default-jdk-headless junit5 git make pandoc)
# What a static libarchive and libcrypto need, and what makes a .deb.
# shellcheck disable=SC2034
package_packages=(libacl1-dev libbz2-dev liblz4-dev liblzma-dev libzstd-dev nettle-dev zlib1g-dev dpkg-dev file)

install_missing() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu. If the build fails, install what stands for: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Installing what is missing: ${missing[*]}" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "That needs root. Ask for: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

install_for_build() {
  install_missing "${build_packages[@]}"
  # From 1.86 on, Boost.Process is a compiled library with a package of its own.
  local boost
  if boost=$(dpkg-query -W -f '${Version}' libboost-dev 2>/dev/null) &&
    dpkg --compare-versions "$boost" ge 1.86; then
    install_missing libboost-process-dev libboost-filesystem-dev
  fi
}

# Configures build/ for a quick build with Ninja, unless that folder was set up otherwise.
configure() {
  local defaults=(-G Ninja -DCMAKE_BUILD_TYPE=Quick)
  [[ -f build/CMakeCache.txt ]] && defaults=()
  cmake -B build "${defaults[@]}" --log-level=WARNING "$@" >&2
}
