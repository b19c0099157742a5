#!/usr/bin/env bash
# Installs or upgrades cribpi on Raspberry Pi OS (64-bit Bookworm or Trixie). It is safe to run again.
set -euo pipefail

usage() {
  cat <<'END'
Usage: sudo hardware/install.sh [--display] [--camera] [--source URL] [--dry-run] [--uninstall]

  --display     also switch on SPI1, for the MAX7219 display
  --camera      also install what a camera needs
  --source URL  the git repository that updates come from; by default, this clone's origin
  --unattended  wait for the game on the table to end, and do not print the label
  --dry-run     say what would be done, and change nothing
  --uninstall   remove cribpi, but keep the games and the settings

An upgrade remembers --display, --camera and --source.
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
has_camera=$home/has-camera
powersave=$root/etc/NetworkManager/conf.d/zz-cribpi.conf  # the last name in that folder counts
hotspot_names=$root/etc/NetworkManager/dnsmasq-shared.d/cribpi.conf
keep_wifi=$root/etc/systemd/system/cribpi-keep-wifi
keep_name=$root/etc/cloud/cloud.cfg.d/99-cribpi.cfg
roll_back=$root/etc/systemd/system/cribpi-roll-back.service
journal=$root/etc/systemd/journald.conf.d/zz-cribpi.conf
buffer=32768
begin='# cribpi: begin'
end='# cribpi: end'
display=false camera=false dry_run=false uninstall=false reboot=false unattended=false source=''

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
build_program() {
  local package=$repository
  if $camera; then package+='[camera]'; fi
  if [[ -e $home/rollback ]]; then
    run "$home/rollback/new/bin/python" -I -m cribpi_bridge.updater roll-back
    run systemctl start cribpi
  fi
  venv=$home/a
  if [[ $(readlink "$home/current") == a ]]; then venv=$home/b; fi
  run dpkg --configure --pending || true  # this and --fix-broken repair what a power cut left half done
  run apt-get update
  run apt-get install -y --fix-broken
  run apt-get install -y --no-upgrade git python3-venv python3-lgpio avahi-daemon polkitd dnsmasq-base iw
  run rm -rf "$venv"
  run python3 -m venv --system-site-packages "$venv"  # lgpio has to come from the system
  run "$venv/bin/pip" install --no-cache-dir --prefer-binary --constraint "$repository/constraints.txt" "$package"
  run sync --file-system "$venv"  # or a pulled plug could leave the new version current, with empty files
  if $camera; then put "$has_camera" 644 "Upgrades install the camera's libraries while this file is here."; fi
  put "$wrapper" 755 "#!/bin/sh
CRIBPI_DATA=/var/lib/cribpi CRIBPI_CONFIG=/etc/cribpi/settings.toml exec $home/current/bin/cribpi \"\$@\""
}

# Root will run whatever comes from there, so it must be a source that cannot be forged, and hold no password.
is_a_source() {
  [[ $1 =~ ^(https://[^@[:space:]]+|file:///[^[:space:]]+)$ ]]
}

record_source() {
  if [[ -z $source && ! -e $home/source && -e $repository/.git ]]; then
    source=$(git config --file "$repository/.git/config" remote.origin.url || true)
    if [[ $source != https://* ]]; then source=''; fi
  fi
  if is_a_source "$source"; then put "$home/source" 644 "$source"; fi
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

set_up_system() {
  local group
  if ! grep -q '^cribpi:' "$root/etc/passwd"; then
    run useradd --system --user-group --home-dir /var/lib/cribpi --shell /usr/sbin/nologin cribpi
  fi
  for group in spi gpio dialout; do run groupadd --force --system "$group"; done
  run usermod --append --groups spi,gpio,dialout cribpi
  if $camera; then run usermod --append --groups video cribpi; fi
  if [[ ! -e $settings ]]; then put "$settings" 644 "$(<"$here/settings.toml")"; fi
  put "$journal" 644 "$(<"$here/journal.conf")"
  put "$roll_back" 644 "$(<"$here/updates/cribpi-roll-back.service")"
  if [[ $(contents "$root/etc/hostname") == raspberrypi ]]; then
    run raspi-config nonint do_hostname cribpi
    if [[ -d $root/etc/cloud ]]; then put "$keep_name" 644 'preserve_hostname: true'; fi  # or cloud-init would change it back
    reboot=true
  fi
  run systemctl daemon-reload
  run systemctl enable cribpi-roll-back
  run systemctl enable --now cribpi-keep-wifi.path
}

# The updater keeps the new version only if it answers with the games whole.
switch_over() {
  local options=()
  if $unattended; then options=(--unattended); fi
  run "$venv/bin/python" -I -m cribpi_bridge.updater switch "$(basename "$venv")" "$here" "${options[@]}"
  if $dry_run; then return; fi
  if $reboot; then echo "Installed. Reboot once, for the lights and the Wi-Fi: sudo reboot"; else echo "Installed."; fi
  $unattended || "$wrapper" label
}

remove() {
  if [[ -e $unit ]]; then run systemctl disable --now cribpi; fi
  if [[ -e $keep_wifi.path ]]; then run systemctl disable --now cribpi-keep-wifi.path; fi
  if [[ -e $roll_back ]]; then run systemctl disable cribpi-roll-back; fi
  run rm -f "$roll_back" "${unit%.service}-update@.service" "$journal"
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

while (($#)); do
  case $1 in
    --display) display=true ;;
    --camera) camera=true ;;
    --source)
      shift
      source=${1:-}
      is_a_source "$source" || fail "--source needs an https:// or file:// address, with no user name or password."
      ;;
    --unattended) unattended=true ;;
    --dry-run) dry_run=true ;;
    --uninstall) uninstall=true ;;
    -h | --help) usage && exit ;;
    *) usage >&2 && fail "There is no option $1." ;;
  esac
  shift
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
export DEBIAN_FRONTEND=noninteractive
export TMPDIR=$root/var/tmp  # on Trixie /tmp is in memory, of which pip would take too much
if $uninstall; then
  remove
else
  if ! $dry_run; then
    mkdir -p "$home"
    exec 9<"$home"
    flock --nonblock 9 || fail "cribpi is being installed or updated already."
  fi
  build_program
  record_source
  set_up_boot
  set_up_wifi
  set_up_system
  switch_over
fi
