#!/usr/bin/env bash
# Installs or upgrades cribpi on Raspberry Pi OS (64-bit Bookworm or Trixie). It is safe to run again.
set -euo pipefail

usage() {
  cat <<'END'
Usage: sudo hardware/install.sh [--display] [--camera] [--dry-run] [--uninstall]

  --display    also switch on SPI1, for the MAX7219 display
  --camera     also install what a camera needs
  --dry-run    say what would be done, and change nothing
  --uninstall  remove cribpi, but keep the games and the settings

An upgrade remembers --display and --camera.
END
}

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
repository=$(dirname "$here")
root=${CRIBPI_INSTALL_ROOT:-}  # the tests' stand-in for /
config=$root/boot/firmware/config.txt
cmdline=$root/boot/firmware/cmdline.txt
home=$root/opt/cribpi
unit=$root/etc/systemd/system/cribpi.service
rule=$root/etc/polkit-1/rules.d/50-cribpi.rules
settings=$root/etc/cribpi/settings.toml
wrapper=$root/usr/local/bin/cribpi
data=$root/var/lib/cribpi
has_camera=$home/has-camera
powersave=$root/etc/NetworkManager/conf.d/zz-cribpi.conf  # the last name in that folder counts
hotspot_names=$root/etc/NetworkManager/dnsmasq-shared.d/cribpi.conf
keep_wifi=$root/etc/systemd/system/cribpi-keep-wifi
keep_name=$root/etc/cloud/cloud.cfg.d/99-cribpi.cfg
buffer=32768
begin='# cribpi: begin'
end='# cribpi: end'
display=false camera=false dry_run=false uninstall=false reboot=false

fail() {
  echo "$1" >&2
  exit 1
}

run() {
  if $dry_run; then echo "would run: $*"; else "$@"; fi
}

# Replaces a file in one step, so that a power cut leaves the old one or the new one.
put() {
  local path=$1 mode=$2 text=$3
  if [[ -f $path && $(<"$path") == "$text" ]]; then return; fi
  if $dry_run; then
    echo "would write: $path"
    return
  fi
  mkdir -p "$(dirname "$path")"
  printf '%s\n' "$text" >"$path.new"
  [[ $path == "$root"/boot/* ]] || chmod "$mode" "$path.new"
  sync "$path.new"
  mv "$path.new" "$path"
}

edit_boot_file() {
  local path=$1 text=$2
  if [[ $(contents "$path") == "$text" ]]; then return; fi
  local number=1
  while [[ -e $path.before-cribpi-$number ]]; do number=$((number + 1)); done
  run cp "$path" "$path.before-cribpi-$number"
  put "$path" 644 "$text"
  reboot=true
}

contents() {
  if [[ -f $1 ]]; then tr -d '\r\0' <"$1"; fi
}

config_without_us() {
  contents "$config" | sed "/^$begin\$/,/^$end\$/d"
}

why_not() {
  if [[ $(contents "$root/proc/device-tree/model") != "Raspberry Pi"* ]]; then
    echo "This is not a Raspberry Pi. To try cribpi here, use: make run"
  elif ! grep -qE '^VERSION_CODENAME="?(bookworm|trixie)' "$root/etc/os-release"; then
    echo "cribpi needs Raspberry Pi OS Bookworm or Trixie."
  elif [[ $(dpkg --print-architecture) != arm64 ]]; then
    echo "cribpi needs the 64-bit Raspberry Pi OS."
  elif [[ ! -f $config || ! -f $cmdline ]]; then
    echo "There is no $config or $cmdline."
  fi
}

# Every model's lines go in, so that the card can move to another Pi.
set_up_boot() {
  local spi='dtparam=spi=on' line size
  if $display || contents "$config" | sed -n "/^$begin\$/,/^$end\$/p" | grep -c spi1-1cs >/dev/null; then
    spi+=$'\ndtoverlay=spi1-1cs'
  fi
  edit_boot_file "$config" "$(config_without_us)
$begin
[all]
$spi
# The SPI clock follows the core clock. If that moves, every LED can go full white.
[pi3]
core_freq=250
[pi02]
core_freq=250
[pi4]
core_freq=500
core_freq_min=500
[all]
$end"

  line=$(contents "$cmdline" | sed -n 1p)
  size=$(sed -nE 's/.*spidev\.bufsiz=([0-9]+).*/\1/p' <<<"$line")
  if ((${size:-0} < buffer)); then
    edit_boot_file "$cmdline" "$(sed -E 's/ *spidev\.bufsiz=[0-9]+//g' <<<"$line") spidev.bufsiz=$buffer"
  fi
}

# The new version is built beside the one that is running, which stays until it is ready.
install_program() {
  local venv=$home/a package=$repository
  if $camera; then package+='[camera]'; fi
  if [[ $(readlink "$home/current") == a ]]; then venv=$home/b; fi
  run apt-get update
  run apt-get install -y python3-venv python3-lgpio avahi-daemon polkitd dnsmasq-base iw
  run rm -rf "$venv"
  run python3 -m venv --system-site-packages "$venv"  # lgpio has to come from the system
  run "$venv/bin/pip" install --prefer-binary --constraint "$repository/constraints.txt" "$package"
  run sync --file-system "$venv"  # or a pulled plug could leave the new version current, with empty files
  run ln -sfn "$(basename "$venv")" "$home/current"
  if $camera; then put "$has_camera" 644 "Upgrades install the camera's libraries while this file is here."; fi
  put "$wrapper" 755 "#!/bin/sh
CRIBPI_DATA=/var/lib/cribpi CRIBPI_CONFIG=/etc/cribpi/settings.toml exec $home/current/bin/cribpi \"\$@\""
}

# NetworkManager is not restarted, because that would cut off whoever is running this.
set_up_wifi() {
  if [[ ! -e $powersave ]]; then reboot=true; fi
  put "$powersave" 644 "$(<"$here/wifi/powersave.conf")"
  put "$hotspot_names" 644 "$(<"$here/wifi/dnsmasq.conf")"
  put "$home/keep-wifi.sh" 755 "$(<"$here/wifi/keep-wifi.sh")"
  put "$keep_wifi.path" 644 "$(<"$here/wifi/cribpi-keep-wifi.path")"
  put "$keep_wifi.service" 644 "$(<"$here/wifi/cribpi-keep-wifi.service")"
  run "$home/keep-wifi.sh"
}

install_service() {
  local group
  if ! grep -q '^cribpi:' "$root/etc/passwd"; then
    run useradd --system --user-group --home-dir /var/lib/cribpi --shell /usr/sbin/nologin cribpi
  fi
  for group in spi gpio dialout; do run groupadd --force --system "$group"; done
  run usermod --append --groups spi,gpio,dialout cribpi
  if $camera; then run usermod --append --groups video cribpi; fi
  if [[ ! -e $settings ]]; then put "$settings" 644 "$(<"$here/settings.toml")"; fi
  put "$rule" 644 "$(<"$here/50-cribpi.rules")"
  put "$unit" 644 "$(<"$here/cribpi.service")"
  if [[ $(contents "$root/etc/hostname") == raspberrypi ]]; then
    run raspi-config nonint do_hostname cribpi
    if [[ -d $root/etc/cloud ]]; then put "$keep_name" 644 'preserve_hostname: true'; fi  # or cloud-init would change it back
    reboot=true
  fi
  run systemctl daemon-reload
  run systemctl enable cribpi
  run systemctl enable --now cribpi-keep-wifi.path
  run rm -f "$data"/address-*  # the new server announces itself with such a file
  run systemctl restart cribpi
}

show_label() {
  local _second
  if $dry_run; then return; fi
  for _second in {1..90}; do
    if compgen -G "$data/address-*" >/dev/null; then
      if $reboot; then echo "Installed. Reboot once, for the lights and the Wi-Fi: sudo reboot"; else echo "Installed."; fi
      "$wrapper" label
      return
    fi
    sleep 1
  done
  fail "cribpi did not start. See why with: journalctl -u cribpi"
}

remove() {
  if [[ -e $unit ]]; then run systemctl disable --now cribpi; fi
  if [[ -e $keep_wifi.path ]]; then run systemctl disable --now cribpi-keep-wifi.path; fi
  run rm -rf "$home" "$unit" "$rule" "$wrapper" "$powersave" "$hotspot_names" "$keep_name" "$keep_wifi".{path,service}
  run systemctl daemon-reload
  edit_boot_file "$config" "$(config_without_us)"
  if [[ -e $cmdline.before-cribpi-1 ]]; then
    local before
    before=$(grep -oE ' spidev\.bufsiz=[0-9]+' "$cmdline.before-cribpi-1" || true)
    edit_boot_file "$cmdline" "$(contents "$cmdline" | sed "s/ spidev\.bufsiz=$buffer/$before/")"
  fi
  $dry_run || echo "Removed. The games are still in /var/lib/cribpi, and the settings in /etc/cribpi."
}

for option in "$@"; do
  case $option in
    --display) display=true ;;
    --camera) camera=true ;;
    --dry-run) dry_run=true ;;
    --uninstall) uninstall=true ;;
    -h | --help) usage && exit ;;
    *) usage >&2 && fail "There is no option $option." ;;
  esac
done

if [[ -e $has_camera ]]; then camera=true; fi

problem=$(why_not)
if $dry_run; then
  [[ -z $problem ]] || echo "A real run would stop here: $problem"
elif [[ -n $problem ]]; then
  fail "$problem"
elif [[ -z $root && $EUID != 0 ]]; then
  fail "Run it with sudo."
fi

umask 022
export TMPDIR=$root/var/tmp  # on Trixie /tmp is in memory, of which pip would take too much
if $uninstall; then
  remove
else
  install_program
  set_up_boot
  set_up_wifi
  install_service
  show_label
fi
