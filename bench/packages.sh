#!/bin/bash
# packages.sh GCC PLUGIN SOURCES FOLDER PATTERN VARIANT...
#
# Builds the Debian source packages in SOURCES that match PATTERN with their own build systems, by
# the recipes of docs/recipes.md, and runs their own tests.  A build that fails without the plugin
# too is left out.  The logs stay in FOLDER.
#
# The variants are plain, verify, hardened and profile.  The last has -flto, and runs the tests once
# to make a profile and again with it.
# shellcheck disable=SC2317 # the recipes are called by name
set -uo pipefail

die() { echo "error: $*" >&2; exit 1; }

[ $# -ge 6 ] || die "usage: packages.sh GCC PLUGIN SOURCES FOLDER PATTERN VARIANT..."
CC=$(command -v "$1") plugin=$(realpath "$2") sources=$(realpath "$3") folder=$(realpath -m "$4")
pattern=$5 variants=("${@:6}")
CC=$(realpath -s "$CC")
CXX=$(sed -E 's|gcc([^/]*)$|g++\1|' <<< "$CC")
export CC CXX MAKEFLAGS=-j${JOBS:-1}

profiled=' muparser pcre2 '
hardened='-fsanitize=signed-integer-overflow,bounds,shift,integer-divide-by-zero'
hardened+=' -fsanitize-undefined-trap-on-error -D_GLIBCXX_ASSERTIONS -D_FORTIFY_SOURCE=2'

# with_cmake TARGET [OPTION...] builds TARGET, and runs all the tests.
with_cmake() {
    cmake -S . -B out -DCMAKE_{C,CXX}_FLAGS="$flags" "${@:2}"
    cmake --build out --target "$1"
    ctest --test-dir out --output-on-failure --no-tests=error
}

# Each recipe runs in a copy of its package, with the compiler's flags in $flags.
recipe_bzip2() {
    make CC="$CC" CFLAGS="$flags" bzip2 test
}

recipe_cjson() {
    CCACHE_DIR=$folder/ccache with_cmake all -DCMAKE_C_COMPILER_LAUNCHER=ccache \
        -DENABLE_CUSTOM_COMPILER_FLAGS=Off
}

recipe_double-conversion() {
    with_cmake all -DBUILD_TESTING=On
}

recipe_gawk() {
    ./configure CFLAGS="$flags" --disable-{nls,mpfr,pma} --without-readline
    make -C support
    make gawk
    make -C extension
    # The first two open sockets, and the others need an American locale.
    LC_ALL=C make -C test -j1 --assume-old={nonfatal1,nonfatal3,commas,mbstr1,mbstr2} \
        basic unix-tests gawk-extensions shlib-tests pass-fail
}

recipe_jansson() {
    autoreconf --install
    ./configure CFLAGS="$flags" --disable-static
    make check
}

recipe_libjpeg-turbo() {
    with_cmake all -DWITH_SIMD=Off -DWITH_TURBOJPEG=Off -DENABLE_SHARED=Off
}

recipe_muparser() {
    with_cmake all -DENABLE_SAMPLES=Off -DENABLE_OPENMP=Off
}

recipe_ninja-build() {
    with_cmake ninja_test
}

recipe_pcre2() {
    # The output of a forked callout races with that of its parent.
    with_cmake all -DPCRE2_SUPPORT_LIB{BZ2,Z,READLINE}=Off -DPCRE2GREP_SUPPORT_CALLOUT_FORK=Off
}

recipe_tcl8.6() {
    # The tests of the language.  Those of channels and clocks are slow, or need sockets.
    local tests=({append,apply,assemble,binary,cmdIL,comp,concat,coroutine,dict,dstring,encoding}
        {execute,expr,for,if,incr,lindex,linsert,list,lmap,lrange,lreplace,lsearch,lset,mathop}
        {namespace,obj,oo,parse,proc,reg.,regexp,scan,set,split,string,subst,switch,tailcall}
        {trace,upvar,utf,util,var,while})
    cd unix || return
    ./configure CFLAGS="$flags" --disable-shared
    ERROR_ON_FAILURES=1 make test-tcl TESTFLAGS="-file '${tests[*]/%/*}'"
}

recipe_tinyxml2() {
    meson setup out -Dcpp_args="$flags" -Dcpp_link_args="$flags" -Dtests=true
    meson test -C out
}

recipe_zlib() {
    CFLAGS="$flags -flto" ./configure --static
    make test
}

# build PACKAGE FLAGS, always in the same place, as a profile goes by the objects' paths.
build() (
    flags="-O2 -Wall $2"
    rm -rf "${folder:?}/$1"
    cp -a "$sources/$1" "$folder/$1"
    cd "$folder/$1" || exit
    "recipe_$1"
)

# attempt PACKAGE VARIANT LOG FLAGS sets "status".  In a condition, "set -e" would do nothing.
attempt() {
    local profile=$folder/$1.profile
    (
        set -ex
        case $2 in
        hardened) build "$1" "$4 $hardened" ;;
        profile)
            rm -rf "$profile"
            build "$1" "$4 -flto -fprofile-generate=$profile"
            find "$profile" -name '*.gcda' | grep .
            build "$1" "$4 -flto -fprofile-use=$profile"
            ;;
        *) build "$1" "$4" ;;
        esac
    ) &> "$3" < /dev/null
    status=$?
    rm -rf "${folder:?}/$1" "$profile"
}

# judge PACKAGE VARIANT
judge() {
    local log=$folder/$1-$2.log own=-fplugin=$plugin
    [ "$2" != verify ] || own+=' -fplugin-arg-ranger-verify'
    attempt "$1" "$2" "$log" "$own"
    if ((status == 0)); then
        echo "$1, $2: passes its tests"
        ((++passed))
        return
    fi
    attempt "$1" "$2" "${log%.log}-stock.log" ''
    if ((status == 0)); then
        echo "FAIL: $1, $2; see $log"
        ((++failed))
    else
        echo "left out: $1, $2, fails without the plugin too"
    fi
}

for variant in "${variants[@]}"; do
    [[ $variant =~ ^(plain|verify|hardened|profile)$ ]] ||
        die "unknown variant '$variant'; there are plain, verify, hardened and profile"
done
mkdir -p "$folder"
passed=0 failed=0
for package in $(compgen -A function recipe_ | sed 's/recipe_//' | grep -E "$pattern"); do
    for variant in "${variants[@]}"; do
        [[ $variant == profile && $profiled != *" $package "* ]] || judge "$package" "$variant"
    done
done
echo "$passed passed, $failed failed"
((passed > 0 && failed == 0))
