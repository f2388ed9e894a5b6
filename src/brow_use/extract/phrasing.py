"""Joins an app's own words into a name. Only English gets a word order: other languages get a colon."""

from brow_use.text.inflection import parts_of_speech
from brow_use.text.language import capitalized, in_sentence


class Phrasing:
    def __init__(self, lang: str) -> None:
        self.is_english = lang == "en"

    def of_record(self, noun: str, purpose: str, *, has_form: bool) -> str:
        """Names a record's page by what it is for: "Move page", "Reset password", "Order history", "Kunde: Verlauf"."""
        if not self.is_english:
            return f"{noun}: {purpose}"
        first, *rest = purpose.split()
        kinds = parts_of_speech(first.casefold())
        # "Copy" and "Code" are both verbs and nouns. A form shows that something is done here.
        is_command = "VERB" in kinds and (has_form or "NOUN" not in kinds or rest[:1] == ["to"])
        if is_command or kinds & {"ADJ", "NOUN"} == {"ADJ"}:
            return purpose if rest else f"{capitalized(purpose)} {in_sentence(noun)}"
        return self.compound(noun, purpose)

    def compound(self, noun: str, part: str) -> str:
        """Gives "Pull request commits" for "Pull Request" and "Commits"."""
        first, _, rest = noun.partition(" ")
        return f"{first} {in_sentence(f'{rest} {part}')}"

    def part_of(self, whole: str, part: str) -> str:
        """Gives "Configuration summary", or "Konfiguration: Übersicht"."""
        return self.compound(whole, part) if self.is_english else f"{whole}: {part}"

    def narrowed(self, records: str, criterion: str) -> str:
        """Names a list that shows only the records with one value: "Users by group"."""
        return f"{records} by {in_sentence(criterion)}" if self.is_english else f"{records}: {capitalized(criterion)}"
