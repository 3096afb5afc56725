#!/bin/bash
# debian-source.sh STATE SUITE [OPTION...] PACKAGE
#
# Downloads a source package of Debian's SUITE into the current folder; the options are those of
# `apt-get source`.  Needs neither root nor deb-src entries.  The mirror and the keys are the ones
# that the system already uses, and all of apt's state stays in the folder STATE.
set -euo pipefail

die() { echo "debian-source.sh: $*" >&2; exit 1; }

[ $# -ge 3 ] || die "usage: debian-source.sh STATE SUITE [OPTION...] PACKAGE"
state=$(realpath -m "$1") suite=$2
shift 2

# shellcheck source=/dev/null
codename=$(. /etc/os-release && echo "$VERSION_CODENAME")
# shellcheck disable=SC2016 # apt expands it
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' \
    'Created-By: Packages' "Release: $codename" 'Component: main' | sed -n 1p)
[ -n "$mirror" ] || die "apt has no source for $codename/main"

mkdir -p "$state"/{lists/partial,cache,empty}
echo "deb-src $mirror $suite main" > "$state/sources.list"
cat > "$state/apt.conf" <<END
Dir::Etc::sourcelist "$state/sources.list";
Dir::Etc::sourceparts "$state/empty";
Dir::State::lists "$state/lists";
Dir::Cache "$state/cache";
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
END
apt-get -qq -c "$state/apt.conf" --error-on=any update
apt-get -qq -c "$state/apt.conf" source --only-source --download-only "$@"
