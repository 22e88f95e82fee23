# What the platform scripts share. Each sets `name`, sources this, and calls the steps below. They need Debian or Ubuntu
# on x86-64, and micromamba. Pythons and packages are kept in the user's cache, and what is compiled in build/platforms.
#
#   OPTIMIZE=-O3 .ci/windows tests/cooncan -k batch     arguments go to pytest; the default is -O1, which builds quickly
#   STEP=build .ci/arm                                  stop before the tests; STEP=install stops before the build
set -euo pipefail
cd "$(dirname "$0")/.."
cache=${XDG_CACHE_HOME:-$HOME/.cache}/cooncan
home=$cache/$name
site=$PWD/build/platforms/$name
export PATH=$cache/tools/bin:$PATH

# debian_packages NAME...
debian_packages() {
  dpkg -s "$@" &>/dev/null || $([ "$EUID" = 0 ] || echo sudo) apt-get install -y --no-install-recommends "$@"
}

# conda_python PLATFORM PACKAGE: a Python from conda-forge, in $home/python.
conda_python() {
  [ -d "$home/python/conda-meta" ] || micromamba create -q -y -p "$home/python" -c conda-forge --platform "$1" "$2"
}

# unless_done STAMP COMMAND...: runs the command if it, or pyproject.toml, has changed since it last succeeded.
unless_done() {
  local stamp=$1 wanted
  wanted=$(echo "${@:2}" | cat - pyproject.toml)
  [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] || { "${@:2}" && echo "$wanted" >"$stamp"; }
}

# python_packages UV_OPTION...: the project's dependencies, pytest and whatever the options add, in $home/packages.
python_packages() {
  [ -d "$cache/tools" ] || python3 -m venv "$cache/tools"
  unless_done "$cache/tools/ready" pip install --quiet uv
  unless_done "$cache/tools/can-build" uv pip install --quiet --python "$cache/tools" --group build
  unless_done "$home/ready" uv pip install --quiet --target "$home/packages" --only-binary :all: \
    --requirements pyproject.toml --extra testing --extra play --extra envs pytest pytest-xdist "$@"
  [ "${STEP:-}" != install ] || exit 0
}

# build_core SUFFIX COMPILER FLAGS [LIBRARIES]: lays the packages out in $site. Every platform compiles the same C.
build_core() {
  local c=build/platforms/c objects=build/platforms/$name${OPTIMIZE:--O1} module vectors
  cmake -S . -B $c -G Ninja -DPython_EXECUTABLE="$cache/tools/bin/python" -DCOONCAN_TUNING=ON >/dev/null
  ninja --quiet -C $c _cardkit._cython.c {_cardkit,cooncan,milesolver}-sources
  mkdir -p "$objects"
  {
    echo "rule compile"
    echo "  command = $2 ${OPTIMIZE:--O1} -DNDEBUG -fno-loop-unroll-and-jam -Werror=implicit-function-declaration" \
      "-Werror=frame-larger-than=16384 -MMD -MF \$out.d -I src $3 \$in -o \$out \$more"
    echo "  depfile = \$out.d"
    echo "builddir = $objects"
    for vectors in {cooncan,milesolver}-{128,256}; do
      echo "build $objects/$vectors.o: compile $(echo src/"${vectors%-*}"*/kernel/vectors.c)"
      echo "  more = -c -DLANES_BITS=${vectors#*-}"
    done
    for module in $(modules); do
      vectors=$([[ $module != *.batch && $module != *.simulation ]] || echo "$objects/${module%%.*}"-{128,256}.o)
      echo "build $objects/$module$1: compile $c/$module.c | $vectors"
      echo "  more = -shared $vectors ${4:-}"
    done
  } >"$objects/build.ninja"
  ninja --quiet -j "$(nproc)" -f "$objects/build.ninja"

  rm -rf "$site" && mkdir -p "$site"
  tar -C python --exclude='*.so' --exclude=__pycache__ -c . | tar -C "$site" -x
  for module in $(modules); do cp "$objects/$module$1" "$site/${module//.//}$1"; done
  [ "${STEP:-}" != build ] || exit 0
}

modules() {
  echo _cardkit._cython
  printf '%s\n' src/*/*.pyx | sed -E 's|src/(.*)/(.*)\.pyx|\1._core.\2|; s|^common|_cardkit|; s|^cooncan_core|cooncan|'
}

# Options for pytest that leave out the tests of Polars, OpenSpiel and Dask, where those are not installed.
imports='^(>>> )?(import|from) (.*, )?(polars|pyspiel|open_spiel)\b'
mapfile -t lighter < <(grep -rlE --include='test_*.py' --include='*.md' "$imports" tests docs | sed 's/^/--ignore=/')
lighter+=(-k "not openspiel and not scheduler and not real_cluster")

# run_tests PYTHON_COMMAND...: the last arguments are pytest's.
run_tests() {
  unset PYTHONDONTWRITEBYTECODE  # an emulator is slow to compile NumPy's sources in every child process
  "$@" --quiet -p no:cacheprovider -n "${WORKERS:-auto}"
  echo "passed: $name"
}
