"""An evening of many players: who meets whom, and who is winning. It is all pure."""
