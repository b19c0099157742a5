"""ask.py SERVER PORT NAME TYPE: prints the reply code of one DNS question, and the last address in its answer, if any."""

import socket
import sys

server, port, name, kind = sys.argv[1:]
labels = b"".join(bytes([len(part)]) + part.encode() for part in name.split("."))
question = b"\0\1\1\0\0\1\0\0\0\0\0\0" + labels + bytes([0, 0, {"A": 1, "AAAA": 28}[kind], 0, 1])
with socket.socket(type=socket.SOCK_DGRAM) as asker:
    asker.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"wlan2")
    asker.settimeout(5)
    asker.sendto(question, (server, int(port)))
    answer = asker.recv(1500)
family, size = (socket.AF_INET, 4) if kind == "A" else (socket.AF_INET6, 16)
print(answer[3] % 16, socket.inet_ntop(family, answer[-size:]) if answer[7] else "")
