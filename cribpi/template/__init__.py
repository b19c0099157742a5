"""A full-size drilling and face template, drawn from a layout."""
