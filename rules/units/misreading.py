"""What the readers raise, before its offers are checked and it becomes a refusal."""

from collections.abc import Sequence

from rules.text.phrase import Phrase


class Misreading(Exception):
    """`problem` follows the quoted text. Each offer could replace the tokens of `span`."""

    def __init__(
        self,
        problem: str | Phrase,
        offers: Sequence[str] = (),
        span: tuple[int, int] | None = None,
        advice: str = "Did you mean {}?",
    ) -> None:
        self.problem = Phrase(problem) if isinstance(problem, str) else problem
        self.offers = offers
        self.span = span
        self.advice = advice
