#!/bin/sh
# The router and the phone, each with a radio in a network namespace of its own.
set -eu

router() {
  if [ -e /run/hostapd.pid ]; then
    kill "$(cat /run/hostapd.pid)"
    while [ -e /run/hostapd.pid ]; do sleep 0.2; done
  fi
  if [ -s /etc/router-name ]; then
    printf 'interface=wlan1\nchannel=1\nwpa=2\nrsn_pairwise=CCMP\nssid=%s\nwpa_passphrase=%s\n' \
      "$(sed -n 1p /etc/router-name)" "$(sed -n 2p /etc/router-name)" >/run/hostapd.conf
    ip netns exec router hostapd -B -P /run/hostapd.pid /run/hostapd.conf
  fi
}

case $1 in
  start)
    modprobe mac80211_hwsim radios=3
    ip netns add router
    ip netns add phone
    iw phy phy1 set netns name router
    iw phy phy2 set netns name phone
    ip -n router address add 192.168.7.1/24 dev wlan1
    [ -e /etc/router-name ] || printf 'Home\nhome password\n' >/etc/router-name
    router
    ip netns exec router dnsmasq --port=0 --interface=wlan1 --dhcp-range=192.168.7.10,192.168.7.99 --dhcp-authoritative \
      --no-ping --dhcp-leasefile=/run/router.leases --pid-file=/run/router-dnsmasq.pid
    ;;
  router) # with a name and a password; or with neither, to switch it off
    if [ $# = 3 ]; then printf '%s\n%s\n' "$2" "$3"; fi >/etc/router-name
    sync /etc/router-name
    router
    ;;
  phone) # with a name and a password
    if [ -e /run/phone.pid ]; then
      kill "$(cat /run/phone.pid)"
      while [ -e /run/phone.pid ]; do sleep 0.2; done
    fi
    wpa_passphrase "$2" "$3" >/run/phone.conf
    ip -n phone -4 address flush dev wlan2
    ip netns exec phone wpa_supplicant -B -i wlan2 -c /run/phone.conf -P /run/phone.pid >/dev/null 2>&1
    ip netns exec phone udhcpc -i wlan2 -q -n -t 20 -T 2
    ;;
esac
