#!/bin/sh
# Installed as /usr/local/bin/zonkcam, so that the owner's commands share the service's settings, tray and games.
if [ -z "${ZONKCAM_HOME:-}" ]; then
    export ZONKCAM_HOME=/var/lib/zonkcam
    if [ ! -w "$ZONKCAM_HOME" ]; then
        echo "zonkcam: $ZONKCAM_HOME is for the group zonkcam: run \`sudo adduser $(id -un) zonkcam\`, and log in again" >&2
        exit 1
    fi
    umask 007
fi
exec /opt/zonkcam/current/bin/zonkcam "$@"
