#!/usr/bin/env bash
# Installs cribpi from the folder that `cribpi prepare-card` has put on the boot partition.
# systemd runs it again after a failure, and cloud-init after a power cut, until that folder is gone.
set -euo pipefail

root=${CRIBPI_INSTALL_ROOT:-}  # the tests' stand-in for /
card=$root/boot/firmware/cribpi
problem=$root/boot/firmware/cribpi-problem.txt
data=$root/var/lib/cribpi
scratch=$root/var/tmp/cribpi-first-boot

# Every user can read the boot partition, so the label's secrets leave it before anything else is tried.
take_secrets() {
  local name
  mkdir -p "$data"
  for name in key hotspot; do
    if [[ -f $card/$name && ! -e $data/$name ]]; then
      install --mode=600 "$card/$name" "$data/$name.new"
      sync "$data/$name.new"
      mv "$data/$name.new" "$data/$name"
      sync --file-system "$data"
    fi
    if [[ -f $card/$name ]]; then shred --iterations=1 --remove=unlink "$card/$name"; fi
  done
}

install_program() {
  local options
  mapfile -t options <"$card/options" &&
    tar --extract --no-same-owner --file "$card/program.tar.gz" --directory "$scratch" &&
    bash "$scratch/hardware/install.sh" --unattended "${options[@]}"
}

report() {
  local cause='The last lines of the installer say why.' text
  if grep -qiE 'Could not resolve|Temporary failure|unreachable|timed out|Failed to connect' "$scratch/log"; then
    cause='It cannot reach the internet. Check the Wi-Fi name, password and country that were given to Imager. To change them, write the card again with Imager, and prepare it again.'
  elif grep -q 'No space left' "$scratch/log"; then
    cause='The card is full. Use one of 16 GB or more.'
  fi
  text="cribpi is not installed yet. It tries again every minute while the Pi is on."$'\n'"$cause"
  # A card wears, so the same cause is written once an hour at most.
  if [[ $(head -n 2 "$problem" 2>/dev/null) != "$text" || -n $(find "$problem" -mmin +60) ]]; then
    printf '%s\n\n%s\n' "$text" "$(tail -n 30 "$scratch/log")" >"$problem"
    sync --file-system "$problem"
  fi
}

take_secrets
rm -rf "$scratch"
mkdir -p "$scratch"
if ! install_program >"$scratch/log" 2>&1; then
  report
  exit 1
fi
sync
rm -f "$card/first-boot.sh"  # first, since cloud-init goes by it
rm -rf "$card" "$problem" "$scratch"
sync
systemctl reboot  # for SPI and the core clock
