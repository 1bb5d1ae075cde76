#!/bin/bash
# Runs the Pi camera's driver against the real picamera2 and libcamera, on libcamera's virtual camera.
# As root, with debootstrap: deploy/checks/picamera2.sh
set -euo pipefail
# shellcheck source=deploy/checks/roots.sh
. "$(dirname "$0")/roots.sh"

build_trixie
copy_checkout "$TRIXIE"
if [ ! -e "$TRIXIE/venv/ready" ]; then
    inside "$TRIXIE" python3 -m venv --system-site-packages /venv
    inside "$TRIXIE" /venv/bin/pip install --quiet --no-deps picamera2 piexif simplejpeg videodev2 av tqdm
    inside "$TRIXIE" /venv/bin/pip install --quiet --no-deps 'opencv-python-headless<4.12'
    touch "$TRIXIE/venv/ready"
fi
inside "$TRIXIE" env -C /src /venv/bin/python -m deploy.checks.virtual_camera
