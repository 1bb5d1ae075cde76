#!/bin/bash
# Starts the Pi's own Wi-Fi while it is on no network. zonkcam-hotspot.service runs this, and install.sh makes the profile.
set -euo pipefail
export LC_ALL=C

PROFILE=zonkcam-hotspot
JOINING=${RUNTIME_DIRECTORY:?run this through zonkcam-hotspot.service}/joining # what the display shows
STEP_S=5
PATIENCE_S=30 # for a known network
UNUSED_S=600  # then it stops for a look round, since a hotspot cannot see that the network at home is back

# Prints the hotspot's device, or "joined" or "alone".
situation() {
    local device type state connection found=alone
    while IFS=: read -r device type state connection; do
        if [ "$connection" = "$PROFILE" ]; then
            echo "$device"
            return
        fi
        case $type:$state in ethernet:connected* | wifi:connect*) found=joined ;; esac
    done < <(nmcli --terse --fields DEVICE,TYPE,STATE,CONNECTION device)
    echo "$found"
}

show_how_to_join() {
    [ -e "$JOINING" ] && return
    nmcli --show-secrets --escape no --get-values 802-11-wireless.ssid,802-11-wireless-security.psk \
        connection show "$PROFILE" >"$JOINING.new"
    mv "$JOINING.new" "$JOINING"
}

start() {
    nmcli --wait 30 connection up "$PROFILE" ||
        echo "The hotspot does not start. Set the Wi-Fi country, under Localisation Options in raspi-config." >&2
}

last='' waited=0
while :; do
    now=$(situation)
    [ "$now" = "$last" ] || waited=0
    last=$now
    case $now in
    joined) rm -f "$JOINING" ;;
    alone)
        rm -f "$JOINING"
        if ((waited >= PATIENCE_S)); then
            start
            waited=0
        fi
        ;;
    *)
        show_how_to_join
        if [ -n "$(iw dev "$now" station dump)" ]; then
            waited=0
        elif ((waited >= UNUSED_S)); then
            nmcli connection down "$PROFILE"
        fi
        ;;
    esac
    sleep "$STEP_S"
    waited=$((waited + STEP_S))
done
