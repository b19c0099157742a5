"""Everything that touches a device, and its virtual twin. Internal."""
