#!/bin/bash
# packages.sh GCC PLUGIN SOURCES FOLDER [PATTERN]
#
# Builds the Debian source packages in SOURCES with their own build systems, by the recipes of
# docs/recipes.md, and runs their own tests: with the plugin, under verify, and hardened.  A build
# that fails without the plugin too is left out.  The logs stay in FOLDER.
# shellcheck disable=SC2317 # the recipes are called by name
set -uo pipefail

CC=$(command -v "$1") plugin=$(realpath "$2") sources=$(realpath "$3") folder=$(realpath -m "$4")
pattern=${5-}
CC=$(realpath -s "$CC")
CXX=$(sed -E 's|gcc([^/]*)$|g++\1|' <<< "$CC")
export CC CXX
unset MAKEFLAGS

# Each recipe runs in a copy of its package, with the compiler's flags in $flags.
recipe_bzip2() {
    make CC="$CC" CFLAGS="$flags" bzip2 test
}

recipe_cjson() {
    CCACHE_DIR=$folder/ccache cmake -S . -B out -DCMAKE_C_FLAGS="$flags" \
        -DCMAKE_C_COMPILER_LAUNCHER=ccache -DENABLE_CUSTOM_COMPILER_FLAGS=Off
    CCACHE_DIR=$folder/ccache cmake --build out
    ctest --test-dir out
}

recipe_jansson() {
    autoreconf --install
    ./configure CFLAGS="$flags" --disable-static
    make check
}

recipe_tinyxml2() {
    meson setup out -Dcpp_args="$flags" -Dcpp_link_args="$flags" -Dtests=true
    meson test -C out
}

recipe_zlib() {
    CFLAGS="$flags -flto" ./configure --static
    make test
}

# attempt PACKAGE NAME FLAGS
attempt() {
    local work=$folder/$1-$2 flags="-O2 -Wall $3" status
    rm -rf "$work"
    cp -a "$sources/$1" "$work"
    (
        set -ex
        cd "$work"
        "recipe_$1"
    ) &> "$work.log"
    status=$?
    rm -rf "$work"
    return $status
}

hardened='-fsanitize=signed-integer-overflow,bounds,shift,integer-divide-by-zero'
hardened+=' -fsanitize-undefined-trap-on-error -D_GLIBCXX_ASSERTIONS -D_FORTIFY_SOURCE=2'
mkdir -p "$folder"
passed=0 failed=0
for package in $(compgen -A function recipe_ | sed 's/recipe_//' | grep -E "$pattern"); do
    for mode in plain verify hardened; do
        own='' common=''
        [ $mode != verify ] || own=-fplugin-arg-ranger-verify
        [ $mode != hardened ] || common=$hardened
        # Not in a condition, where "set -e" would do nothing.
        attempt "$package" $mode "-fplugin=$plugin $own $common"
        status=$?
        if ((status == 0)); then
            echo "$package, $mode: passes its tests"
            ((++passed))
            continue
        fi
        attempt "$package" stock "$common"
        status=$?
        if ((status == 0)); then
            echo "FAIL: $package, $mode; see $folder/$package-$mode.log"
            ((++failed))
        else
            echo "left out: $package, $mode, fails without the plugin too"
        fi
    done
done
echo "$passed passed, $failed failed"
((passed > 0 && failed == 0))
