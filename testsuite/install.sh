#!/bin/bash
# install.sh GCC PLUGIN DISPATCHER REPORT_TOOL
#
# Tests scripts/install.sh in staging folders, and then for real in a private mount namespace.
# shellcheck disable=SC2317 # the tests are called by name
set -uo pipefail

gcc=$1 plugin=$(realpath "$2") dispatcher=$(realpath "$3") report_tool=$(realpath "$4")
built=("$plugin" "$dispatcher" "$report_tool")
self=$(realpath "$0")
root=${self%/*/*}
version=$("$gcc" -dumpfullversion)
plugin_dir=$(realpath -s "$("$gcc" -print-file-name=plugin)")
specs=${plugin_dir%/*/plugin}/specs
export PREFIX='/opt/ranger é' RELEASE=1.0

install_for() { "$root/scripts/install.sh" install "$1" "${built[@]}"; }
uninstall_for() { "$root/scripts/install.sh" uninstall "$1"; }
is_empty() { [ -z "$(ls -A "$1")" ]; }

# refuses PATTERN COMMAND...: the command fails with one line, which matches.
refuses() {
    local message
    message=$("${@:2}" 2>&1) && return 1
    echo "$message"
    [[ $message =~ $1 && $message != *$'\n'* ]]
}

# Writes x.c's dump through whatever the flags load.
dumps_ranges() {
    rm -f ./*.rvrp*
    echo 'int main(int n, char **v) { return n > 3 ? n < 2 : !v; }' > x.c
    "$gcc" -O2 "$@" x.c
    grep -q '^========= BB2' ./*.rvrp1
}

# Sets "flags" to the words that pkg-config prints, which it quotes as for a shell.
ask_pkg_config() { eval "flags=($(pkg-config "$@" ranger))"; }

# ccache_says hit|miss: what becomes of x.c with pkg-config's flag, whether ccache goes by the
# times of files or by their contents.
ccache_says() {
    local flags check
    ask_pkg_config --cflags
    echo 'int main(void) { return 0; }' > x.c
    for check in mtime content; do
        rm -f ccache.log
        CCACHE_DIR=$PWD/ccache CCACHE_STATSLOG=ccache.log CCACHE_COMPILERCHECK=$check \
            ccache "$gcc" -O2 "${flags[@]}" -c x.c
        grep -E "^(direct_|preprocessed_)?cache_$1" ccache.log
        [ "$1" = hit ] || [ "$(grep -c _cache_hit ccache.log)" = 0 ]
    done
}

# Makes rebuilt.so, a plugin that still differs from the first once it is stripped.
rebuild() {
    objcopy --add-section .rebuilt="$self" "$plugin" rebuilt.so
}

# fake_gcc NAME VERSION [TARGET]: answers the installer's questions, and nothing more.
fake_gcc() {
    cat > "$1" <<END
#!/bin/sh
[ "\$1" = -dumpfullversion ] && echo $2 || echo /fake/${3:-target}/${2%%.*}/libgcc.a
END
    chmod +x "$1"
}

test_staged_plugin_loads_by_both_short_names() {
    install_for "$gcc"
    [ -e "$DESTDIR$PREFIX/include/ranger-api.h" ]
    "$DESTDIR$PREFIX/bin/ranger-report" "$root/testsuite/cases/report/version-1.jsonl" | grep 'checks left'
    LD_LIBRARY_PATH=$DESTDIR$PREFIX/lib dumps_ranges -fplugin=ranger.so \
        -fplugin-arg-ranger-dump=rvrp-details
    dumps_ranges -iplugindir="$DESTDIR$plugin_dir" -fplugin=ranger \
        -fplugin-arg-ranger-dump=rvrp-details
}

test_ccache_notices_a_new_build_among_several() {
    export PREFIX=$PWD$PREFIX
    export PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig
    # pkg-config names the files' final place.
    ln -s "$DESTDIR$PWD/opt" opt
    fake_gcc later 99.1.0
    install_for "$gcc"
    install_for ./later
    ccache_says miss
    ccache_says hit
    rebuild
    "$root/scripts/install.sh" install "$gcc" rebuilt.so "${built[@]:1}"
    ccache_says miss
    ccache_says hit
    uninstall_for "$gcc"
    refuses 'not installed' env CCACHE_DIR=ccache CCACHE_COMPILERCHECK=content \
        ccache "$gcc" -O2 -fplugin="$PREFIX/lib/ranger.so" -c x.c
}

test_pkg_config_names_a_plugin_that_is_not_installed() {
    local flags
    PKG_CONFIG_PATH=${plugin%/*} ask_pkg_config --libs
    [ "${flags[0]#-fplugin=}" -ef "$plugin" ]
}

test_machine_without_apt_is_told_the_names_of_fedora_and_arch() {
    mkdir bin
    ln -s "$(command -v sort)" bin
    PATH=$PWD/bin CC=cc CXX=c++ "$root/scripts/prerequisites.sh" gcc install build plot 2> advice ||
        cat advice
    grep -x 'On Fedora: dnf install .*gcc-c++ .*libmpc-devel .*' advice
    grep -x 'On Arch: pacman -S --needed gcc glibc gmp libmpc mpfr' advice
    grep -x "Only Debian's names are known for: gnuplot-nox" advice
}

test_uninstall_leaves_nothing_even_after_two_installs() {
    install_for "$gcc"
    install_for "$gcc"
    uninstall_for "$gcc"
    is_empty "$DESTDIR"
    uninstall_for "$gcc"
}

test_compiler_without_a_build_is_told_what_to_do() {
    fake_gcc other 99.1.0
    install_for ./other
    LD_LIBRARY_PATH=$DESTDIR$PREFIX/lib refuses "not installed for GCC $version.*make install" \
        "$gcc" -fplugin=ranger.so -fsyntax-only -x c /dev/null
}

test_damaged_build_is_reported() {
    install_for "$gcc"
    echo damaged > "$DESTDIR$PREFIX/lib/ranger/$version/ranger.so"
    LD_LIBRARY_PATH=$DESTDIR$PREFIX/lib refuses "$version/ranger.so.*make install" \
        "$gcc" -fplugin=ranger.so -fsyntax-only -x c /dev/null
}

test_shared_files_stay_while_a_version_needs_them() {
    local rule=$DESTDIR/fake/target/specs major
    for major in 11 13 14; do
        fake_gcc "gcc$major" "$major.1.0"
    done
    install_for ./gcc14
    [ ! -e "$rule" ]
    install_for ./gcc11
    install_for ./gcc13
    [ "$(grep -c '^\*self_spec' "$rule")" = 1 ]
    uninstall_for ./gcc11
    [ -e "$rule" ]
    uninstall_for ./gcc13
    [ ! -e "$rule" ]
    [ -e "$DESTDIR$PREFIX/lib/ranger.so" ]
    [ -e "$DESTDIR/fake/target/14/plugin/ranger.so" ]
    uninstall_for ./gcc14
    is_empty "$DESTDIR"
}

test_upgraded_compiler_replaces_its_old_build() {
    fake_gcc upgraded 12.2.0
    install_for ./upgraded
    fake_gcc upgraded 12.3.0
    install_for ./upgraded
    [ "$(ls "$DESTDIR$PREFIX/lib/ranger")" = 12.3.0 ]
    fake_gcc upgraded 12.4.0
    uninstall_for ./upgraded
    is_empty "$DESTDIR"
}

test_another_compiler_of_the_same_version_is_refused() {
    fake_gcc native 12.2.0
    fake_gcc cross 12.2.0 elsewhere
    install_for ./native
    refuses 'another GCC 12.2.0.*PREFIX' install_for ./cross
    uninstall_for ./cross
    [ -e "$DESTDIR/fake/target/12/plugin/ranger.so" ]
}

test_relative_prefix_is_refused() {
    PREFIX=here refuses 'absolute path' install_for "$gcc"
}

test_existing_specs_file_still_works_and_is_restored() {
    local file=$DESTDIR/fake/target/specs rule=$'*cpp:\n+ -DKEPT' text
    fake_gcc gcc12 12.2.0
    mkdir -p "${file%/*}"
    for text in '' "$rule" "$rule"$'\n' "$rule"$'\n\n' "$rule"$'\n\n# note\n' \
        "$rule"$'\n\n*unused:\n\n\n' $'*cpp:\r\n+ -DKEPT\r\n\r\n'; do
        printf '%s' "$text" | tee original > "$file"
        install_for ./gcc12
        dumps_ranges -specs="$file" -fplugin="$plugin" -fdump-tree-rvrp-details
        [ -z "$text" ] || "$gcc" -specs="$file" -E -dM x.c | grep KEPT
        uninstall_for ./gcc12
        cmp original "$file"
    done
}

test_specs_added_after_installing_survive() {
    local file=$DESTDIR/fake/target/specs
    fake_gcc gcc12 12.2.0
    mkdir -p "${file%/*}"
    printf '*cpp:\n+ -DBEFORE\n' > "$file"
    install_for ./gcc12
    printf '\n*cpp:\n+ -DAFTER\n' >> "$file"
    uninstall_for ./gcc12
    printf '*cpp:\n+ -DBEFORE\n\n*cpp:\n+ -DAFTER\n' | cmp - "$file"
}

# overlay FOLDER... makes them writable, for this mount namespace alone.
overlay() {
    local folder layer
    mkdir layers && mount -t tmpfs none layers || return
    for folder; do
        layer=$(mktemp -d layers/XXXXXX) && mkdir "$layer"/{upper,work} &&
            mount -t overlay none "$folder" \
                -o "userxattr,lowerdir=$folder,upperdir=$layer/upper,workdir=$layer/work" || return
    done
}

# The folders that a real install changes.
overlay_system() {
    overlay /usr/local/{bin,lib,include} /etc /var/cache/ldconfig "${specs%/*}" "$plugin_dir"
}

commands_work_as_typed() {
    overlay_system
    export PREFIX=/usr/local DESTDIR=
    # The machine may have the plugin installed already.
    uninstall_for "$gcc"
    mkdir -p "$PREFIX/lib/pkgconfig" && touch "$PREFIX/lib/pkgconfig/other.pc"
    find "$PREFIX/lib" "${specs%/*}" -maxdepth 3 | sort > before
    install_for "$gcc"
    dumps_ranges -fplugin=ranger.so -fdump-tree-rvrp-details
    dumps_ranges -fplugin=ranger -fdump-tree-rvrp-details
    "$gcc" -O2 -flto -fplugin=ranger.so x.c
    PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig ccache_says miss
    uninstall_for "$gcc"
    find "$PREFIX/lib" "${specs%/*}" -maxdepth 3 | sort | diff before -
    ! "$gcc" -fplugin=ranger.so x.c
}

package_works_as_typed() {
    local package
    overlay /usr /etc /var/{lib,log}
    export PATH=$PATH:/usr/sbin:/sbin
    "$root/scripts/deb.sh" "$gcc" "${built[@]}" 1.0 .
    package=$(dpkg-deb --field ./*.deb Package)
    # The machine may have the plugin installed already.
    rm -f /usr/local/lib/ranger.so /usr/local/lib/libranger-dispatch.so "$plugin_dir/ranger.so" \
        /usr/local/lib/pkgconfig/ranger.pc
    "$root/scripts/specs.sh" "${specs%/*}" "$root/plugin/ranger.specs"
    dpkg --no-triggers --purge "$package"
    find /usr/lib /usr/include "${specs%/*}" -maxdepth 1 | sort > before
    dpkg --no-triggers --install ./*.deb
    ccache_says miss
    ccache_says hit
    rebuild
    "$root/scripts/deb.sh" "$gcc" rebuilt.so "${built[@]:1}" 1.1 upgrade
    dpkg --no-triggers --install upgrade/*.deb
    ccache_says miss
    dumps_ranges -fplugin=ranger.so -fdump-tree-rvrp-details
    dumps_ranges -fplugin=ranger -fdump-tree-rvrp-details
    "$gcc" -std=c99 -Wall -Wpedantic -Werror -include ranger-api.h -fsyntax-only x.c
    /usr/bin/ranger-report "$root/testsuite/cases/report/version-1.jsonl" | grep 'checks left'
    dpkg --no-triggers --purge "$package"
    find /usr/lib /usr/include "${specs%/*}" -maxdepth 1 | sort | diff before -
    ! "$gcc" -fplugin=ranger.so x.c
}

# privately FUNCTION runs it in a new mount namespace.
privately() { unshare --map-root-user --mount "$self" "$gcc" "${built[@]}" "$1"; }

test_commands_work_as_typed() {
    privately commands_work_as_typed
}

test_package_works_as_typed() {
    privately package_works_as_typed
}

test_compiler_from_no_package_gets_none() {
    fake_gcc stray 12.2.0
    refuses 'not from a Debian package' "$root/scripts/deb.sh" ./stray "${built[@]}" 1.0 .
}

if [ $# -eq 5 ]; then
    exec {BASH_XTRACEFD}>&2
    set -ex
    "$5"
    exit
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tests=$(compgen -A function test_)
if ! (cd "$scratch" && privately overlay_system) &> /dev/null; then
    echo "left out: the commands as typed, which need a mount namespace and overlays"
    tests=$(grep -v _as_typed <<< "$tests")
fi
if [[ $plugin_dir != /usr/lib/* || $(id -u) != 0 ]] || ! command -v dpkg-shlibdeps > /dev/null; then
    echo "left out: installing the package, which needs root, dpkg-dev and a GCC from Debian"
    tests=${tests/test_package_works_as_typed/}
fi

passed=0 failed=0
for test in $tests; do
    export DESTDIR="$scratch/$test/staged here"
    mkdir -p "$DESTDIR"
    # A shell of its own, since "set -e" does nothing inside a condition.
    if (cd "$scratch/$test" && "$self" "$gcc" "${built[@]}" "$test") &> "$scratch/log"
    then
        ((++passed))
    else
        ((++failed))
        echo "FAIL: $test"
        tail -n 15 "$scratch/log"
    fi
done
echo "$passed passed, $failed failed"
((failed == 0))
