"""x"""


class Verdict: ...


def check() -> None: ...
