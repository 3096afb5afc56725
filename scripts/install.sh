#!/bin/bash
# PREFIX=... DESTDIR=... RELEASE=... install.sh install GCC PLUGIN DISPATCHER [REPORT_TOOL]
# PREFIX=... DESTDIR=... install.sh uninstall GCC
#
# Under PREFIX/lib:
#   ranger/VERSION/ranger.so    the plugin for one compiler
#   ranger/VERSION/plugin-dir   which compiler that is
#   libranger-dispatch.so       the dispatcher; ldconfig indexes only names that begin with "lib"
#   ranger.so                   a link to it, for -fplugin=ranger.so
#   pkgconfig/ranger.pc         the flag that names that link by its full path
# Under PREFIX/include: ranger-api.h
# Under PREFIX/bin: ranger-report
# In the compiler's own folders:
#   VERSION/plugin/ranger.so    a link to the plugin, for -fplugin=ranger
#   specs                       the rule for -fdump-tree-rvrp*, which GCC 11 to 13 need
set -euo pipefail
shopt -s nullglob

scripts=$(dirname "$0")
die() { echo "error: $*" >&2; exit 1; }

[[ $PREFIX == /* ]] || die "PREFIX must be an absolute path, not '$PREFIX'"
action=$1 gcc=$2
version=$("$gcc" -dumpfullversion) || die "GCC=$gcc is not a working GCC"
# Unlike its plugin folder, a compiler's libgcc is still there without the plugin headers.
plugin_dir=$(realpath -s "$(dirname "$("$gcc" -print-libgcc-file-name)")")/plugin
lib=$DESTDIR${PREFIX%/}/lib
header=$DESTDIR${PREFIX%/}/include/ranger-api.h
report_tool=$DESTDIR${PREFIX%/}/bin/ranger-report
pc_file=$lib/pkgconfig/ranger.pc
hook=$DESTDIR$plugin_dir/ranger.so
versions_dir=$DESTDIR${plugin_dir%/*/plugin}

# Whether files can be made in a folder, which need not exist yet.
can_write() {
    local folder=$1
    until [ -e "$folder" ]; do folder=$(dirname "$folder"); done
    [ -w "$folder" ]
}

# Removes a folder and then its parents while they are empty, but never PREFIX/lib on a live system.
prune() {
    local folder=$1
    while [[ $folder == "${DESTDIR:-$lib}"/?* && -d $folder ]] && rmdir "$folder" 2> /dev/null; do
        folder=${folder%/*}
    done
}

remove() {
    if [ -e "$1" ] || [ -L "$1" ]; then
        rm "$1"
        echo "removed $1"
    fi
    prune "${1%/*}"
}

# place FILE TARGET [MODE] copies by renaming, which leaves running compilers undisturbed.
place() {
    install -D -m "${3:-644}" "$1" "$2.new"
    mv -f "$2.new" "$2"
    echo "installed $2"
}

link() {
    mkdir -p "${2%/*}"
    ln -sfnr "$1" "$2"
    echo "installed $2"
}

# Removes this compiler's builds, including those from before it was upgraded.
remove_builds() {
    local record build
    for record in "$lib"/ranger/*/plugin-dir; do
        [ "$(< "$record")" = "$plugin_dir" ] || continue
        build=${record%/*}/ranger.so
        [ ! "$hook" -ef "$build" ] || remove "$hook"
        rm "$record"
        remove "$build"
    done
}

update_specs() {
    "$scripts/specs.sh" "$versions_dir" "$scripts/../plugin/ranger.specs"
    prune "$versions_dir"
}

update_loader_cache() {
    [ -n "$DESTDIR" ] || [ "$(id -u)" -ne 0 ] || PATH=$PATH:/sbin ldconfig -X
}

install_plugin() {
    local build=$lib/ranger/$version
    if [ -e "$build/plugin-dir" ] && [ "$(< "$build/plugin-dir")" != "$plugin_dir" ]; then
        die "$build belongs to another GCC $version, whose plugins are in" \
            "$(< "$build/plugin-dir"); uninstall that one, or choose another PREFIX"
    fi
    [ -d "$build" ] || remove_builds
    place "$1" "$build/ranger.so"
    echo "$plugin_dir" > "$build/plugin-dir"
    place "$2" "$lib/libranger-dispatch.so"
    link "$lib/libranger-dispatch.so" "$lib/ranger.so"
    "$scripts/stamp.sh" "$lib"
    "$scripts/pc-file.sh" "${PREFIX%/}/lib/ranger.so" "$RELEASE" | place /dev/stdin "$pc_file"
    place "$scripts/../api/ranger-api.h" "$header"
    if [ -n "$3" ]; then
        place "$3" "$report_tool" 755
    else
        echo "note: ranger-report is left out, as it needs Python 3"
    fi
    update_loader_cache
    if can_write "${hook%/*}" && can_write "$versions_dir"; then
        link "$build/ranger.so" "$hook"
        update_specs
    else
        echo "note: only root can change $versions_dir, so -fplugin=ranger will not work, nor" \
            "will -fdump-tree-rvrp before GCC 14 (use -fplugin-arg-ranger-dump=rvrp)"
    fi
    if [ -z "$DESTDIR" ] && ! "$gcc" -fplugin=ranger.so -fsyntax-only -x c /dev/null 2> /dev/null
    then
        echo "note: for -fplugin=ranger.so, add $lib to LD_LIBRARY_PATH"
    fi
    if [ -z "$DESTDIR" ] && command -v pkg-config > /dev/null &&
        [ ! "$(pkg-config --variable=pcfiledir ranger 2> /dev/null)" -ef "${pc_file%/*}" ]; then
        echo "note: for pkg-config, add ${pc_file%/*} to PKG_CONFIG_PATH"
    fi
}

uninstall_plugin() {
    remove_builds
    ! can_write "$versions_dir" || update_specs
    if [ ! -d "$lib/ranger" ] && [ -e "$lib/libranger-dispatch.so" ]; then
        remove "$pc_file"
        remove "$header"
        remove "$report_tool"
        remove "$lib/ranger.so"
        remove "$lib/libranger-dispatch.so"
        update_loader_cache
    fi
    "$scripts/stamp.sh" "$lib"
}

can_write "$lib" || die "cannot write to $lib; run this as root, or choose another PREFIX"
umask 022
case $action in
install) install_plugin "$3" "$4" "${5-}" ;;
uninstall) uninstall_plugin ;;
*) die "unknown action: $action" ;;
esac
