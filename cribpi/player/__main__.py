"""The engine as the server runs it: a position a line in, its advice a line out, and no choices for an impossible one."""

import os
import signal
import sys

from cribpi.player.levels import advise
from cribpi.player.position import Advice, read_position
from cribpi.player.shipped import shipped_tables
from cribpi.rules.actions import to_json
from cribpi.rules.refusals import Refusal

IDLE_SECONDS = 300  # then it ends, and gives its memory back

os.nice(15)
signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which ends this
signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # if the server has gone, it ends quietly
for line in sys.stdin.buffer:
    signal.alarm(IDLE_SECONDS)
    try:
        advice = advise(shipped_tables(), read_position(line))
    except Refusal:
        advice = Advice([])
    sys.stdout.buffer.write(to_json(advice) + b"\n")
    sys.stdout.buffer.flush()
