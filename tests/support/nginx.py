"""A private nginx with the manual's own settings, but with no TLS and taking its servers strictly in turn."""

import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.support.programs import installed

MANUAL = Path(__file__).parents[2] / "docs" / "scaling.md"
SERVED_BY = "X-Served-By"


@contextmanager
def running_nginx(folder, port, server_ports):
    example = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    addresses = (f"server 127.0.0.1:{each}" for each in server_ports)
    example = re.sub(r"server [\d.:]+", lambda _: next(addresses), example)
    example = re.sub(r"(ssl_|least_conn).*", "", example)
    example = example.replace("443 ssl;", f"127.0.0.1:{port}; add_header {SERVED_BY} $upstream_addr always;")
    scratch = " ".join(
        f"{each}_temp_path {each};" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {scratch} {example} }}"
    )
    command = [installed("nginx", "/usr/sbin"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as process:
        try:
            yield
        finally:
            process.kill()
