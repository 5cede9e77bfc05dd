import re
import sys

ORIGIN = re.compile(r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]+|\[[0-9a-f:]+\])(:(?P<port>\d{1,5}))?/?")
USUAL_PORTS = {"http": "80", "https": "443"}


def public_url(setting: str) -> str:
    """Spelt as a browser spells it in the Origin header."""
    if not setting.strip():
        return ""
    if not (url := ORIGIN.fullmatch(setting.strip().lower())) or int(url["port"] or 0) > 65535:
        sys.exit(f"PUBLIC_URL must look like https://games.example.org, with no path. It is {setting!r}.")
    port = "" if url["port"] in (None, USUAL_PORTS[url["scheme"]]) else f":{url['port']}"
    return f"{url['scheme']}://{url['host']}{port}"
