#!/bin/sh
# Turns a fresh Debian into what Raspberry Pi Imager would leave, as far as the installer can tell.
set -eu

echo cribpi >/etc/hostname
echo '127.0.0.1 localhost cribpi' >/etc/hosts
mkdir -p /mnt/sources
printf '/dev/vda / ext4 defaults,noatime 0 1\n/dev/vdb /mnt/sources ext2 ro 0 0\n' >/etc/fstab
printf '[global]\nno-index = true\nfind-links = /mnt/sources/wheels\n' >/etc/pip.conf
: >/etc/apt/sources.list
systemctl mask hostapd.service apt-daily.timer apt-daily-upgrade.timer e2scrub_reap.service

(
  umask 077
  printf '[connection]\nid=Home\ntype=wifi\n[wifi]\nssid=Home\n[wifi-security]\nkey-mgmt=wpa-psk\npsk=home password\n' \
    >/etc/NetworkManager/system-connections/home.nmconnection
)

# Stand-ins for what only a Pi has. /pi is / again, but for the model's name.
mkdir -p /boot/firmware /pi/proc/device-tree /pi/bin /tmp/lgpio/DEBIAN
echo 'dtparam=audio=on' >/boot/firmware/config.txt
echo 'console=tty1 rootwait' >/boot/firmware/cmdline.txt
printf 'Raspberry Pi Zero 2 W Rev 1.0' >/pi/proc/device-tree/model
for folder in boot etc opt run usr var; do ln -s "/$folder" "/pi/$folder"; done
printf '#!/bin/sh\necho arm64\n' >/pi/bin/dpkg
chmod +x /pi/bin/dpkg
printf 'Package: python3-lgpio\nVersion: 0\nArchitecture: all\nMaintainer: none\nDescription: empty\n' >/tmp/lgpio/DEBIAN/control
dpkg-deb --build /tmp/lgpio /tmp/lgpio.deb
dpkg --install /tmp/lgpio.deb

cat >/etc/systemd/system/room.service <<'END'
[Unit]
Description=Three radios: the board's, a router's and a phone's
Before=NetworkManager.service wpa_supplicant.service
RequiresMountsFor=/mnt/sources

[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=/bin/sh /mnt/sources/guest/room.sh start

[Install]
WantedBy=multi-user.target
END
systemctl enable room.service
