"""The pages' section of the settings file."""

from dataclasses import dataclass

from zonkcam.settings import setting


@dataclass(frozen=True)
class Pages:
    """The scoreboard for phones, and the review of past games."""

    host: str = setting(
        "",
        '"0.0.0.0" lets other devices in, given the table\'s code, and "127.0.0.1" serves this one only. '
        "If empty, `zonkcam service` serves the network and every other command this machine.",
    )
    port: int = setting(9665, "If it is taken, the next free one is used.", (1, 65535))
    host_names: tuple[str, ...] = setting((), 'Further names that this machine goes by, such as ["zonk.lan"].')
