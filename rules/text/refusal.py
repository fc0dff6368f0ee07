"""The one exception for input that cannot be used."""

from rules.text.phrase import Phrase


class Refusal(ValueError):
    """Says what was read, what is wrong and what to type. Takes a `Phrase`'s arguments."""

    def __init__(self, template: str, *values: object) -> None:
        super().__init__(template, *values)
        self.phrase = Phrase(template, *values)

    def __str__(self) -> str:
        return self.phrase.show()
