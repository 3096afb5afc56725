#!/bin/bash
# deb.sh GCC PLUGIN DISPATCHER REPORT_TOOL VERSION FOLDER
#
# Makes a Debian package of the plugin in FOLDER, tied to the exact package that GCC came from.
# The files that all versions share (ranger.so, ranger.pc, the header and ranger-report) are
# alternatives, so the packages for several compilers can be installed together.  stamp.sh alters
# the dispatcher, so it gets a copy that dpkg does not track.
set -euo pipefail

die() { echo "error: $*" >&2; exit 1; }

root=$(realpath "$(dirname "$0")/..")
gcc=$1 plugin=$2 dispatcher=$3 report_tool=$4 version=$5 folder=$6
owner=$(dpkg-query --search "$(realpath "$(command -v "$gcc")")" 2> /dev/null) ||
    die "GCC=$gcc is not from a Debian package, so none can depend on it; use make install"
owner=${owner%%:*}
package=$owner-ranger
home=/usr/lib/ranger/$("$gcc" -dumpfullversion)
plugin_dir=$(realpath -s "$("$gcc" -print-file-name=plugin)")
update_specs="$home/specs.sh ${plugin_dir%/*/plugin} $home/ranger.specs"

umask 022
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
stage=$scratch/stage

stage_files() {
    local manual=$stage/usr/share/doc/$package
    install -D -m 644 "$plugin" "$stage$home/ranger.so"
    install -m 644 "$dispatcher" "$stage$home/dispatch.so"
    strip --strip-unneeded "$stage$home"/*.so
    install -m 644 "$root"/{api/ranger-api.h,plugin/ranger.specs} "$stage$home"
    install -m 755 "$root"/scripts/{specs,stamp}.sh "$stage$home"
    "$root/scripts/pc-file.sh" /usr/lib/ranger.so "$version" > "$stage$home/ranger.pc"
    install -m 755 "$report_tool" "$stage$home/ranger-report"
    mkdir -p "$stage$plugin_dir" "$stage/usr/lib/pkgconfig"
    ln -sr "$stage$home/ranger.so" "$stage$plugin_dir/ranger.so"
    install -D -m 644 -t "$manual" "$root"/docs/*.* "$root/api/lossy-conversion.cc"
    install -D -m 644 -t "$manual/internals" "$root"/docs/internals/*
    echo 'Ranger is under the GNU General Public License, version 3 or later; see' \
        '/usr/share/common-licenses/GPL-3.' > "$manual/copyright"
}

# dpkg-shlibdeps insists on a source package around it.
libraries() (
    cd "$scratch"
    mkdir debian
    touch debian/control
    dpkg-shlibdeps --warnings=0 -O "$stage$home"/*.so | sed 's/^shlibs:Depends=//'
)

write_control() {
    local needed size
    mkdir "$stage/DEBIAN"
    needed=$(libraries)
    size=$(du -sk "$stage" | cut -f1)
    cat > "$stage/DEBIAN/control" <<END
Package: $package
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: ${DEBFULLNAME:-Ranger developers} <${DEBEMAIL:-root@localhost}>
Installed-Size: $size
Depends: $owner (= $(dpkg-query --show --showformat='${Version}' "$owner")), $needed
Recommends: python3 (>= 3.10), python3-jinja2, python3-pygments
Section: devel
Priority: optional
Description: on-demand value-range analysis for $owner
 With -fplugin=ranger.so, GCC removes more dead branches and run-time checks,
 and its alloca, restrict and format-length warnings explain themselves.
 ranger-report lists the checks that are left, and what would remove them.
END
    cat > "$stage/DEBIAN/postinst" <<END
#!/bin/sh -e
cp --remove-destination $home/dispatch.so $home/stamped.so
update-alternatives --quiet --install /usr/lib/ranger.so ranger.so $home/stamped.so 10 \\
    --slave /usr/lib/pkgconfig/ranger.pc ranger.pc $home/ranger.pc \\
    --slave /usr/include/ranger-api.h ranger-api.h $home/ranger-api.h \\
    --slave /usr/bin/ranger-report ranger-report $home/ranger-report
$home/stamp.sh /usr/lib
$update_specs
END
    cat > "$stage/DEBIAN/prerm" <<END
#!/bin/sh -e
update-alternatives --quiet --remove ranger.so $home/stamped.so
rm -f $home/stamped.so
$home/stamp.sh /usr/lib
$update_specs $plugin_dir
END
    chmod 755 "$stage"/DEBIAN/{postinst,prerm}
}

stage_files
write_control
mkdir -p "$folder"
dpkg-deb --root-owner-group --build "$stage" "$folder"
