"""Where pictures come from: a camera, a stream, a film or the simulator."""
