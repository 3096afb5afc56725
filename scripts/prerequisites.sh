#!/bin/bash
# prerequisites.sh GCC require|install GROUP...
#
# Finds which Debian packages the groups need and this machine lacks.  "require" names them and
# fails; "install" installs them.  It looks for files and commands, not packages, so a machine
# that has them from elsewhere needs no apt.  Without apt, it also names Fedora's and Arch's.
set -euo pipefail

die() { echo "error: $*" >&2; exit 1; }

[ $# -ge 3 ] || die "usage: prerequisites.sh GCC require|install GROUP..."
gcc=$1 action=$2
shift 2
read -ra cc <<< "${CC:-cc}"
read -ra cxx <<< "${CXX:-c++}"
read -ra cppflags <<< "${CPPFLAGS:-}"

# Each probe adds the PACKAGE in its first argument to "missing" unless the thing is there.
commands() {
    local package=$1 name
    for name in "${@:2}"; do
        command -v "$name" > /dev/null || missing+=("$package")
    done
}

header() {
    "${cc[@]}" "${cppflags[@]}" -M -include "$2" -x c /dev/null &> /dev/null || missing+=("$1")
}

file() {
    [ -e "$2" ] || missing+=("$1")
}

# For the Python that runs ranger-report.
module() {
    local python=/usr/bin/python3
    [ -x "$python" ] || python=python3
    "$python" -c "import importlib.util as u; exit(not u.find_spec('$2'))" 2> /dev/null ||
        missing+=("$1")
}

probe_compiler() {
    if ! command -v "$gcc" > /dev/null; then
        [[ $gcc =~ ^gcc(-[0-9]+)?$ ]] || die "GCC=$gcc: no such compiler"
        missing+=("$gcc")
        return
    fi
    local version
    version=$("$gcc" -dumpfullversion 2> /dev/null) || die "GCC=$gcc is not GCC"
    major=${version%%.*}
    [ "$major" -ge 11 ] || die "GCC=$gcc is version $version; the plugin needs 11 or later"
}

# front_end PACKAGE PROGRAM: for a language of the compiler under test.
front_end() {
    [ -z "$major" ] || file "$1-$major" "$("$gcc" -print-prog-name="$2")"
}

probe() {
    case $1 in
    build)
        commands gcc "${cc[0]}"
        commands g++ "${cxx[0]}"
        header libc6-dev stdio.h
        header libgmp-dev gmp.h
        header libmpfr-dev mpfr.h
        header libmpc-dev mpc.h
        [ -z "$major" ] ||
            file "gcc-$major-plugin-dev" "$("$gcc" -print-file-name=plugin)/include/gcc-plugin.h"
        ;;
    check)
        commands dejagnu runtest
        commands python3 python3
        front_end g++ cc1plus
        front_end gfortran f951
        ;;
    locales)
        commands libc-bin localedef
        file locales /usr/share/i18n/locales/ps_AF
        ;;
    flag)
        commands pkgconf pkg-config
        commands ccache ccache
        ;;
    python) commands python3 python3 ;;
    report)
        module python3-jinja2 jinja2
        module python3-pygments pygments
        front_end g++ cc1plus
        ;;
    browser)
        commands chromium chromium
        commands chromium-driver chromedriver
        module python3-selenium selenium
        ;;
    symbolizer) commands llvm llvm-symbolizer ;;
    plot) commands gnuplot-nox gnuplot ;;
    lint)
        commands clang-format clang-format
        commands clang-tidy clang-tidy
        commands shellcheck shellcheck
        commands flake8 flake8
        commands mypy mypy
        module python3-jinja2 jinja2
        # For the drivers in bench/workloads.
        header zlib1g-dev zlib.h
        header liblz4-dev lz4hc.h
        header libsqlite3-dev sqlite3.h
        ;;
    torture)
        commands python3 python3
        commands xz-utils xz
        commands tcl tclsh
        front_end g++ cc1plus
        ;;
    fuzz)
        commands python3 python3
        commands csmith csmith
        file libcsmith-dev /usr/include/csmith/csmith.h
        ;;
    corpus)
        commands python3 python3
        commands dpkg-dev dpkg-source
        commands tcl tclsh
        front_end g++ cc1plus
        ;;
    linux)
        commands python3 python3
        commands flex flex
        commands bison bison
        header libelf-dev libelf.h
        file linux-source-6.1 /usr/src/linux-source-6.1.tar.xz
        ;;
    boot)
        commands bc bc
        commands qemu-system-x86 qemu-system-x86_64
        ;;
    packages)
        commands automake automake
        commands libtool libtoolize
        commands cmake cmake
        commands meson meson
        commands ccache ccache
        ;;
    m32)
        "$gcc" -m32 -M -include errno.h -x c /dev/null &> /dev/null || missing+=(g++-multilib)
        [[ $("$gcc" -m32 -print-file-name=libgfortran.so) == */32/* ]] ||
            missing+=("gfortran-$major-multilib")
        ;;
    deb) commands dpkg-dev dpkg-shlibdeps ;;
    prove)
        commands python3 python3
        commands clang clang
        commands z3 z3
        header libc6-dev stdio.h
        header libgmp-dev gmp.h
        ;;
    valgrind) commands valgrind valgrind ;;
    *) die "unknown group of prerequisites: $1" ;;
    esac
}

find_missing() {
    missing=() major=
    probe_compiler
    for group; do
        probe "$group"
    done
    [ ${#missing[@]} -eq 0 ] || mapfile -t missing < <(printf '%s\n' "${missing[@]}" | sort -u)
}

install_missing() {
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    if [ "$(id -u)" -ne 0 ]; then
        command -v sudo > /dev/null || return 0
        as_root=(sudo "${as_root[@]}")
    fi
    echo "Installing the missing packages: ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq -y --no-install-recommends "${missing[@]}" > /dev/null
}

# Prints Fedora's and Arch's names for a Debian package that "make" or "make check" needs.
names_elsewhere() {
    case $1 in
    gcc-*-plugin-dev) echo gcc-plugin-devel gcc ;;
    gcc | gcc-[0-9]*) echo gcc gcc ;;
    g++ | g++-[0-9]*) echo gcc-c++ gcc ;;
    gfortran-[0-9][0-9]) echo gcc-gfortran gcc-fortran ;;
    libc6-dev) echo glibc-devel glibc ;;
    libc-bin) echo glibc-common glibc ;;
    locales) echo glibc-locale-source glibc ;;
    libgmp-dev) echo gmp-devel gmp ;;
    libmpfr-dev) echo mpfr-devel mpfr ;;
    libmpc-dev) echo libmpc-devel libmpc ;;
    pkgconf) echo pkgconf-pkg-config pkgconf ;;
    python3) echo python3 python ;;
    python3-jinja2) echo python3-jinja2 python-jinja ;;
    python3-pygments) echo python3-pygments python-pygments ;;
    ccache | dejagnu) echo "$1" "$1" ;;
    esac
}

advise() {
    local package names fedora=() arch=() others=()
    echo "On Debian, run as root: apt-get install ${missing[*]}"
    ! command -v apt-get > /dev/null || return 0
    for package in "${missing[@]}"; do
        if read -ra names < <(names_elsewhere "$package"); then
            [[ " ${fedora[*]} " == *" ${names[0]} "* ]] || fedora+=("${names[0]}")
            [[ " ${arch[*]} " == *" ${names[1]} "* ]] || arch+=("${names[1]}")
        else
            others+=("$package")
        fi
    done
    [ ${#fedora[@]} -eq 0 ] || echo "On Fedora: dnf install ${fedora[*]}"
    [ ${#arch[@]} -eq 0 ] || echo "On Arch: pacman -S --needed ${arch[*]}"
    [ ${#others[@]} -eq 0 ] || echo "Only Debian's names are known for: ${others[*]}"
}

find_missing "$@"
if [ "$action" = install ] && command -v apt-get > /dev/null; then
    # Which packages go with the compiler is known only once the compiler is there.
    for _ in compiler companions; do
        [ ${#missing[@]} -gt 0 ] || break
        install_missing
        find_missing "$@"
    done
fi
[ ${#missing[@]} -eq 0 ] || die "missing packages: ${missing[*]}
$(advise)"
