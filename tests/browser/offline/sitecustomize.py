"""Python loads this at the start of a server under test, before any of the server's own code.

It refuses every look-up of another host and every connection to one, and notes it in OUTSIDE_LOG.
"""

import os
import socket
from pathlib import Path

_HERE = (None, "", "localhost", "127.0.0.1", "::1", "0.0.0.0", "::")


def _guard(owner, name, host_of):
    real = getattr(owner, name)

    def guarded(*arguments, **options):
        if (host := host_of(*arguments, **options)) not in _HERE:
            with Path(os.environ["OUTSIDE_LOG"]).open("a") as log:
                print(host, file=log)
            raise OSError(f"The tests allow no request to {host}")
        return real(*arguments, **options)

    setattr(owner, name, guarded)


for name in "getaddrinfo", "gethostbyname", "gethostbyname_ex":
    _guard(socket, name, lambda host, *_, **__: host)
for name in "connect", "connect_ex", "sendto":
    _guard(socket.socket, name, lambda *given: given[-1][0] if type(given[-1]) is tuple else None)
