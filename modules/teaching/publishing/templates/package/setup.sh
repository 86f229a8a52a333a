#!/usr/bin/env bash
# Runs once, as root, when the image is built. Installs the course in /opt/lockstep, and builds all
# but the students' answers.
set -euo pipefail
package=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
umask 022
mkdir -p /opt/lockstep
cp -r "$package/course/." /opt/lockstep
cd /opt/lockstep
chmod -R a+rX .
chmod -R a+x lab scripts

# The image is built on one machine and run on others, so it must not be tuned to this one.
[[ $(uname -m) != x86_64 ]] || export LOCKSTEP_CPU_ARCH=${LOCKSTEP_CPU_ARCH:-x86-64-v3}
export LOCKSTEP_ROOT=$PWD LOCKSTEP_BUILD_DIR=$PWD/build LOCKSTEP_CACHE=${LOCKSTEP_CACHE:-$PWD/cache}
# The machine shows more cores than it gives, and has memory for one compiler.
export CMAKE_BUILD_PARALLEL_LEVEL=1
export -p | grep -E '^declare -x (LOCKSTEP_|CMAKE_BUILD_)' >environment

if [[ ! -d /usr/include/toml++ && -d $package/toml ]]; then
  cp -r "$package/toml/." /usr/local
fi
scripts/install-packages student class
scripts/build tools autograde
build/tools/bin/autograde prepare "$package/course.toml"
chmod o= labs build/tools "$package"
