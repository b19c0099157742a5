#!/bin/sh
# Turns a fresh Debian into what Raspberry Pi Imager would leave, as far as the installer can tell.
set -eu

echo cribpi >/etc/hostname
echo '127.0.0.1 localhost cribpi' >/etc/hosts
mkdir -p /mnt/sources /boot/firmware
printf '/dev/vda / ext4 defaults,noatime 0 1\n/dev/vdb /mnt/sources ext2 ro 0 0\n/dev/vdc /boot/firmware vfat defaults 0 0\n' >/etc/fstab
printf '[global]\nno-index = true\nfind-links = /mnt/sources/wheels\n' >/etc/pip.conf
: >/etc/apt/sources.list
cat >/etc/cloud/cloud.cfg.d/99-card.cfg <<'END'
datasource_list: [NoCloud, None]
datasource: {NoCloud: {seedfrom: "file:///boot/firmware/"}}
network: {config: disabled}
apt: {preserve_sources_list: true}
END
systemctl mask hostapd.service apt-daily.timer apt-daily-upgrade.timer e2scrub_reap.service

(
  umask 077
  printf '[connection]\nid=Home\ntype=wifi\n[wifi]\nssid=Home\n[wifi-security]\nkey-mgmt=wpa-psk\npsk=home password\n' \
    >/etc/NetworkManager/system-connections/home.nmconnection
)

# Stand-ins for what only a Pi has. /pi is / again, but for the model's name.
mkdir -p /pi/proc/device-tree /etc/systemd/system.conf.d /tmp/lgpio/DEBIAN
printf '[Manager]\nDefaultEnvironment=CRIBPI_INSTALL_ROOT=/pi\n' >/etc/systemd/system.conf.d/pi.conf
printf 'Raspberry Pi Zero 2 W Rev 1.0' >/pi/proc/device-tree/model
for folder in boot etc opt run usr var; do ln -s "/$folder" "/pi/$folder"; done
cat >/usr/local/sbin/dpkg <<'END'
#!/bin/sh
if [ "$1" = --print-architecture ]; then echo arm64; else exec /usr/bin/dpkg "$@"; fi
END
chmod +x /usr/local/sbin/dpkg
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
