#!/bin/bash
# Installs zonkcam beside arm64 Bookworm's own NumPy, and reads the fixtures as a Zero 2 W's processor would.
# qemu is called directly, so an arm64 program here cannot start another: the wheel is built outside.
set -euo pipefail
# shellcheck source=deploy/checks/roots.sh
. "$(dirname "$0")/roots.sh"

ROOT=$ROOTS/arm64
LIBRARIES=/usr/lib/aarch64-linux-gnu

emulated() {
    confined env -i LC_ALL=C.UTF-8 HOME=/root PIP_CERT=/etc/ssl/outside.crt LD_LIBRARY_PATH=$LIBRARIES/blas:$LIBRARIES/lapack \
        "$(command -v chroot)" "$ROOT" /qemu-aarch64 -cpu cortex-a53 "$@"
}

build "$ROOT" bookworm --variant=extract --architectures=arm64 --skip=check/qemu \
    --include=python3-venv,python3-numpy,python3-pil,libstdc++6
mkdir -p "$ROOT/tmp"
if [ ! -e "$ROOT/qemu-aarch64" ]; then
    # Bookworm's qemu crashes on programs that a real Pi runs. Unpacking Trixie's registers nothing.
    debian trixie
    inside "$ROOTS/trixie" sh -c 'apt-get update -qq && cd /tmp && apt-get download -qq qemu-user'
    dpkg-deb --fsys-tarfile "$ROOTS"/trixie/tmp/qemu-user_*.deb | tar -x -C "$ROOT" --strip-components=3 ./usr/bin/qemu-aarch64
fi

copy_checkout "$ROOT"
python3 -m pip wheel --quiet --no-deps --wheel-dir "$ROOT/src/dist" "$ROOT/src"
wheel=$(cd "$ROOT" && echo src/dist/*.whl)
pip=$(cd "$ROOT" && echo usr/share/python-wheels/pip-*.whl)
rm -rf "$ROOT/venv"
emulated /usr/bin/python3 -m venv --system-site-packages --without-pip /venv
numpy=$(emulated /usr/bin/python3 -c 'import numpy; print(numpy.__version__)')
emulated /venv/bin/python "/$pip/pip" install --quiet --disable-pip-version-check --no-compile --root-user-action ignore \
    --only-binary :all: "/$wheel" "numpy==$numpy"
emulated /venv/bin/python -I /src/deploy/checks/fixtures.py /src/fixtures/images
