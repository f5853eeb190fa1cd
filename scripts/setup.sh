# shellcheck shell=sh disable=SC2154
# Sourced by the other scripts, which set `root` to the checkout. Everything here reports on standard error.

venv="$root/.venv"
python="$venv/bin/python"

# What Qt loads from the system, each with its Debian package.
qt_libraries="
libEGL.so.1:libegl1 libGL.so.1:libgl1 libdbus-1.so.3:libdbus-1-3 libfontconfig.so.1:libfontconfig1
libglib-2.0.so.0:libglib2.0-0 libX11-xcb.so.1:libx11-xcb1 libxkbcommon-x11.so.0:libxkbcommon-x11-0
libwayland-cursor.so.0:libwayland-cursor0 libxcb-cursor.so.0:libxcb-cursor0 libxcb-icccm.so.4:libxcb-icccm4
libxcb-keysyms.so.1:libxcb-keysyms1 libxcb-randr.so.0:libxcb-randr0 libxcb-shape.so.0:libxcb-shape0
libxcb-sync.so.1:libxcb-sync1 libxcb-xfixes.so.0:libxcb-xfixes0
"

say() {
    printf '%s\n' "$*" >&2
}

fail() {
    say "$*"
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif ! command -v sudo >/dev/null; then
        return 1
    elif [ -t 2 ]; then
        sudo "$@"
    else
        sudo -n "$@"
    fi
}

# Installs Debian packages if it may; otherwise prints the command that would, and fails.
apt_install() {
    say "This needs some system packages: $*"
    # One broken source fails an update, though the others may have all that is needed.
    as_root sh -c "apt-get update -qq; DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $*" \
        >&2 </dev/null && return
    say "They could not be installed from here. Run: sudo apt-get update && sudo apt-get install $*"
    return 1
}

# Never fatal: the commands that draw nothing work without these.
prepare_qt() {
    command -v apt-get >/dev/null || return 0
    present=$(/sbin/ldconfig -p 2>/dev/null) || return 0
    set --
    for library in $qt_libraries; do
        case $present in
            *"${library%:*} "*) ;;
            *) set -- "$@" "${library#*:}" ;;
        esac
    done
    [ -n "$(find /usr/share/fonts -name '*.[ot]tf' -print -quit 2>/dev/null)" ] || set -- "$@" fonts-dejavu-core
    [ $# = 0 ] || apt_install "$@" || true
}

find_python() {
    for candidate in ${PYTHON:-python3 python python3.13 python3.12 python3.11}; do
        if "$candidate" -I -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    fail "Airship Navigator needs Python 3.11 or newer. Install it, or set PYTHON to where it is."
}

make_venv() {
    base=$(find_python) || exit
    # Debian packs this part of Python separately.
    if ! "$base" -I -c 'import ensurepip' 2>/dev/null && command -v apt-get >/dev/null; then
        apt_install "$("$base" -I -c 'import sys; print("python3.%d-venv" % sys.version_info[1])')" || exit
    fi
    say "Making $venv"
    "$base" -I -m venv --clear "$venv" >&2 || fail "$venv could not be made."
}

# `prepare_python run` installs what running needs; `prepare_python test` adds the tools.
prepare_python() {
    # An environment holds its own absolute path, so one that has moved with the checkout is made again.
    if [ ! -x "$python" ] || [ "$(cat "$venv/checkout" 2>/dev/null)" != "$root" ]; then
        make_venv
        printf '%s\n' "$root" >"$venv/checkout"
    fi
    cmp -s "$root/versions.txt" "$venv/installed-$1" && return
    say "Installing the pinned packages. The first time takes a minute."
    wanted=.
    [ "$1" = run ] || wanted=".[$1]"
    (cd "$root" && "$python" -m pip install --quiet --disable-pip-version-check -c versions.txt -e "$wanted") \
        >&2 </dev/null || fail "The packages could not be installed; pip says why above."
    cp "$root/versions.txt" "$venv/installed-run"
    cp "$root/versions.txt" "$venv/installed-$1"
}
