#!/bin/sh
# Starts D-Bus, polkit and NetworkManager with cribpi's own files, then runs a command.
# Usage, under unshare only: private_network.sh UNPACKED_PACKAGES SCRATCH HARDWARE COMMAND...
set -eu
[ $$ = 1 ] || { echo "This must run in namespaces of its own." >&2; exit 1; }
packages=$1 scratch=$2 hardware=$3
shift 3
PATH=$PATH:/usr/sbin:/usr/lib/polkit-1
unset DBUS_SYSTEM_BUS_ADDRESS

mount -t tmpfs none "$scratch"
mkdir "$scratch/etc" "$scratch/work"
mount -t overlay none -o "lowerdir=/etc,upperdir=$scratch/etc,workdir=$scratch/work" /etc
if [ -d "$packages/usr" ]; then mount -t overlay none -o "lowerdir=$packages/usr:/usr" /usr; fi
mount -t sysfs -o ro none /sys  # read-only, so that NetworkManager does not wait for udev
for folder in /run /var/lib /etc/NetworkManager /etc/polkit-1; do
  mkdir -p $folder
  mount -t tmpfs -o mode=755 none $folder
done
mkdir -p /run/dbus /var/lib/NetworkManager /etc/polkit-1/rules.d
cd /etc/NetworkManager
mkdir conf.d dnsmasq-shared.d system-connections
printf '[main]\nplugins=keyfile\ndns=none\nno-auto-default=*\n[device]\nmatch-device=interface-name:board\nmanaged=1\n' >NetworkManager.conf
cp "$hardware/wifi/powersave.conf" conf.d
cp "$hardware/wifi/dnsmasq.conf" dnsmasq-shared.d
cp "$hardware/50-cribpi.rules" /etc/polkit-1/rules.d
for user in cribpi polkitd messagebus; do id $user >/dev/null 2>&1 || useradd --system --no-log-init $user; done

ip link set lo up
ip link add board type veth peer name phone
ip link set phone up
dbus-daemon --system --fork
polkitd --no-debug &
NetworkManager --no-daemon &
"$@"
