"""The board’s Wi-Fi: joining a network, and being a hotspot when there is none."""
