#!/usr/bin/env bash
# On Trixie a saved network can live in /etc/netplan, which is rewritten at each boot and which a power cut
# can then empty. This gives each such network a spare: an ordinary NetworkManager file, which is not rewritten.
set -euo pipefail
shopt -s nullglob
umask 077

root=${CRIBPI_INSTALL_ROOT:-}  # the tests' stand-in for /

for source in "$root"/run/NetworkManager/system-connections/netplan-*.nmconnection; do
  if ! grep -qx 'type=wifi' "$source" || grep -qx 'mode=ap' "$source"; then continue; fi
  hash=$(basename "$source" | md5sum)
  uuid=${hash:0:8}-${hash:8:4}-${hash:12:4}-${hash:16:4}-${hash:20:12}
  spare=$root/etc/NetworkManager/system-connections/spare-$uuid.nmconnection
  text=$(sed -E "/^uuid=/d; s/^id=(.*)/id=\1 (spare)\nuuid=$uuid/" "$source")
  if [[ -f $spare && $(<"$spare") == "$text" ]]; then continue; fi
  mkdir -p "$(dirname "$spare")"
  printf '%s\n' "$text" >"$spare~"  # NetworkManager ignores a name that ends in ~
  sync "$spare~"
  mv "$spare~" "$spare"
  sync "$(dirname "$spare")"
  nmcli connection load "$spare" || true  # otherwise it is read at the next boot
done
