"""The installed appliance, on an emulated Debian. It is not part of `make test`: see `make test-system`."""
