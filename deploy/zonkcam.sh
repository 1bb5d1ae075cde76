#!/bin/sh
# Installed as /usr/local/bin/zonkcam, so that the owner's commands share the service's settings, tray and games.
PROGRAM=/opt/zonkcam/current/bin/zonkcam
[ -z "${ZONKCAM_HOME:-}" ] || exec "$PROGRAM" "$@"

export ZONKCAM_HOME=/var/lib/zonkcam
if [ ! -w "$ZONKCAM_HOME" ]; then
    echo "zonkcam: $ZONKCAM_HOME is for the group zonkcam: run \`sudo adduser $(id -un) zonkcam\`, and log in again" >&2
    exit 1
fi
umask 007
# SQLite makes its files writable by their owner alone, which would shut the service out.
trap 'find "$ZONKCAM_HOME" -maxdepth 1 -type f -user "$(id -u)" -exec chmod g+rw {} +' EXIT
trap : HUP INT
"$PROGRAM" "$@"
