"""Judges what a statement of SQL, Cypher or SPARQL would do."""

import re

from brow_use.policy.verdict import HARMLESS, Effect, Verdict
from brow_use.policy.words import DELETE

_WRITING_SQL = Verdict(Effect.WRITE, "runs SQL that writes")
_SQL_NOISE = re.compile(r"'[^']*'|\"[^\"]*\"|--[^\n]*|/\*(?!!).*?(?:\*/|\Z)", re.DOTALL)
_STATEMENT = r"(?:^|[;()]|\banalyze\b)\s*"
_SQL_DESTROYS = re.compile(
    rf"\bdelete\s+from\b|\bdetach\s+delete\b|{_STATEMENT}(?:truncate\s+\w|delete\s+(?:data|where)\b)|"
    r"\bdrop\s+(?:table|database|schema|view|index|user|column|graph|measurement)\b",
    re.IGNORECASE,
)
_SQL_WRITES = re.compile(
    r"\b(?:insert|replace|merge|upsert)\s+(?:or\s+\w+\s+|ignore\s+)?(?:into|data)\b|\bupdate\s+(?:\S+\s+){0,3}set\b|"
    r"\b(?:create|alter)\s+(?:\w+\s+){0,3}(?:table|database|schema|view|index|user|role|function|trigger)\b|"
    r"^\s*select\b[^;]*\binto\b|\b(?:create|merge)\s*\(|"
    rf"{_STATEMENT}(?:(?:grant|revoke)\s[^;]*\b(?:to|from)\b|call\s+[\w.]+\s*\(|exec(?:ute)?\s+\w|vacuum\s*(?:;|$))",
    re.IGNORECASE,
)


def is_select(text: str) -> bool:
    """Tells whether the text is a statement that asks for rows. `judge_sql` says whether it does more than that."""
    return bool(re.match(r"\s*(select\s|with\s.*\bselect\s)", text, re.IGNORECASE | re.DOTALL))


def judge_sql(text: str) -> Verdict:
    """Judges the text by the whole statements in it, so that a search for the word "delete" stays a search."""
    bare = _SQL_NOISE.sub(lambda found: " x " if found[0][0] in "'\"" else " ", text)
    if _SQL_DESTROYS.search(bare):
        return DELETE.verdict
    return _WRITING_SQL if _SQL_WRITES.search(bare) else HARMLESS
