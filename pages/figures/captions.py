"""The words that go with a picture."""


class FigureText:
    """A picture's words. The first of `reading` goes under it, and the rest is folded away.

    A download or the report gets the `title`, the `finding` and the reading, but not the `hint`.
    """

    def __init__(
        self,
        title: str,
        *reading: str,
        finding: str = "",
        hint: str = "",
        shows_cases: bool = False,
    ) -> None:
        self.title = title
        self.note = " ".join(filter(None, [finding, *reading]))
        self.under = [*reading, hint] if reading else []
        self.shows_cases = shows_cases
