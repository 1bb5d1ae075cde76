#!/bin/bash
# Installs, upgrades, uninstalls and purges in a throwaway Debian: deploy/checks/installer.sh [bookworm | trixie]
# No systemd runs there. Stand-ins note what systemctl, nmcli and raspi-config are asked, and do nothing.
set -euo pipefail
# shellcheck source=deploy/checks/roots.sh
. "$(dirname "$0")/roots.sh"

RELEASE=${1:-bookworm}
ROOT=$ROOTS/$RELEASE
STATE=$ROOT/var/lib/zonkcam
HOTSPOT=$ROOT/etc/NetworkManager/system-connections/zonkcam-hotspot.nmconnection

installer() { inside "$ROOT" env SUDO_USER=owner /src/deploy/install.sh "$@"; }
owner() { inside "$ROOT" runuser -u owner -- zonkcam "$@"; }
kept() { cat "$STATE/settings.toml" "$STATE/games.db" | sha256sum; }

check() {
    "${@:2}" || { echo "FAILED: $1" && exit 1; }
    echo "ok: $1"
}

prepare() {
    local program
    debian "$RELEASE"
    copy_checkout "$ROOT"
    for program in systemctl nmcli raspi-config; do
        printf '#!/bin/sh\necho %s "$*" >>/asked\n' "$program" >"$ROOT/usr/local/sbin/$program"
        chmod +x "$ROOT/usr/local/sbin/$program"
    done
    rm -rf "$ROOT/run/systemd" "$ROOT/asked"
    mkdir -p "$(dirname "$HOTSPOT")" "$ROOT/boot/firmware"
    echo '[all]' >"$ROOT/boot/firmware/config.txt"
    inside "$ROOT" sh -c 'id owner >/dev/null 2>&1 || useradd --create-home owner'
    installer --purge >/dev/null
}

# As the unit starts it, but from a folder that it cannot write to.
beside_the_service() {
    inside "$ROOT" setpriv --reuid zonkcam --regid zonkcam --init-groups \
        sh -c 'echo $$ >/tmp/service.pid; umask 007; ZONKCAM_HOME=/var/lib/zonkcam exec zonkcam service' >"$ROOT/service.log" 2>&1 &
    local service=$!
    trap 'kill "$(cat "$ROOT/tmp/service.pid")"' EXIT
    until grep -qs 'No camera found' "$ROOT/service.log"; do
        kill -0 "$service"
        sleep 1
    done
    check "the service can write the owner's log" inside "$ROOT" runuser -u zonkcam -- test -w /var/lib/zonkcam/games.db
    check "the owner reads the log" grep -q Ann <<<"$(owner log list)"
    check "doctor borrows the parts" grep -Eq '^ok +storage' <<<"$(owner doctor)"
    check "the owner calibrates" owner calibrate --source /src/fixtures/images/five-a.jpg --corners '9,9 380,9 380,380 9,380'
    kill "$(cat "$ROOT/tmp/service.pid")"
    trap - EXIT
    check "the service stops cleanly" wait "$service"
}

prepare
installer
check "the fixtures are read" inside "$ROOT" /opt/zonkcam/current/bin/python -I /src/deploy/checks/fixtures.py /src/fixtures/images
check "the units are enabled" grep -q 'systemctl --quiet enable zonkcam.service' "$ROOT/asked"
check "only root reads the hotspot's password" [ "$(stat -c %a "$HOTSPOT")" = 600 ]
sed -i 's/^#host = .*/host = "127.0.0.1"/' "$STATE/settings.toml"
check "the owner plays" owner play --source keyboard --players Ann,Bo --json <<<$'1 1 2 3 4\nbank'
beside_the_service

before=$(kept && cat "$HOTSPOT" "$ROOT/boot/firmware/config.txt")
mkdir -p "$ROOT/run/systemd/system"
installer
check "an upgrade changes no game, setting or password" [ "$before" = "$(kept && cat "$HOTSPOT" "$ROOT/boot/firmware/config.txt")" ]
check "it restarts the service" grep -q 'systemctl restart zonkcam.service' "$ROOT/asked"
check "it leaves one release" [ "$(find "$ROOT/opt/zonkcam" -maxdepth 1 -name 'release-*' | wc -l)" = 1 ]

before=$(kept)
installer --uninstall
check "uninstalling keeps games and settings" [ "$before" = "$(kept)" ]
installer --purge
check "purging leaves nothing" [ -z "$(cd "$ROOT" && find etc opt usr/local var/lib -name '*zonkcam*' && grep zonkcam etc/passwd etc/group boot/firmware/config.txt)" ]
