"""Defines the parser's own error, which becomes a `Refusal` once its corrections are checked."""

from collections.abc import Sequence

from rules.text.phrase import Phrase

GIVE_ONE = "Give one value, such as {}."
NOT_POSITIVE = "must be more than zero"


class Misreading(Exception):
    """Says what is wrong with a text. Each correction could replace the tokens of `span`."""

    def __init__(
        self,
        problem: str | Phrase,
        corrections: Sequence[str] = (),
        span: tuple[int, int] | None = None,
        advice: str = "Did you mean {}?",
    ) -> None:
        self.problem = Phrase(problem) if isinstance(problem, str) else problem
        self.corrections = corrections
        self.span = span
        self.advice = advice
