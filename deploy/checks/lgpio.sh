#!/bin/bash
# Runs the buttons, lights and buzzer against the real lgpio, on pins that exist only in this process.
set -euo pipefail
cd "$(dirname "$0")/../.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cc -Wall -shared -fPIC -o "$scratch/gpiochip.so" deploy/checks/gpiochip.c
# For a Python with no wheel of this release, pip would take an empty older one.
python -m pip install --quiet --disable-pip-version-check --only-binary :all: --target "$scratch" lgpio==0.2.2.0
LD_PRELOAD=$scratch/gpiochip.so PYTHONPATH=$scratch python -m deploy.checks.virtual_pins
