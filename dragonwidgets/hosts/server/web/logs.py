"""Keeps addresses' queries out of the log: they hold the token, match ids and people's names."""

import logging
import re

_QUERY = re.compile(r"\?[^\s\"]+")


def _without_queries(record: logging.LogRecord) -> bool:
    record.msg, record.args = _QUERY.sub("?…", record.getMessage()), ()
    return True


def keep_queries_out(*more: logging.Logger) -> None:
    tornado = (logging.getLogger(f"tornado.{n}") for n in ("access", "application", "general"))
    for logger in (*tornado, *more):
        logger.addFilter(_without_queries)
