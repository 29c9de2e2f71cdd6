"""Reading a formula as people type it: `king - man + woman`, or `man is to king as woman is to`."""

import re
from dataclasses import replace

from e2v_core.analogy.formula import Formula, History, Mean, Term
from e2v_core.errors import InputError
from e2v_core.space import Space

LONGEST = 1_000
_DEEPEST = 40
_SIGNS = re.escape("+-−–*×/()[],→")
_BARE = rf"[^\s{_SIGNS}\"'“‘](?:[^{_SIGNS}]*[^\s{_SIGNS}])?"
_QUOTED = r""""(?:[^"]|"")*"|'(?:[^']|'')*'|“[^”]*”|‘[^’]*’"""
_NUMBER = r"[0-9]+\.?[0-9]*|\.[0-9]+"
_PLUS = r"\+|plus\b"
_MINUS = r"[-−–]|minus\b"
_IS_TO = r":(?!:)|is\s+to\b"
_AS = r"::|as\b|like\b"
_EQUALS = r"[=≈]|equals\b"
_BLANK = r"(?:what\b|[_.…?]+)"
_END = r"[\s?.]*\Z"
# Unlike a sign, one of these may be part of a name, as in `concept:name` or `marked as paid`.
_CONNECTIVE = re.compile(r"(?i)\s*[:=≈?]|\.+$|\s+(?:is\s+to|as|like|plus|minus|equals)\b")


class FormulaError(InputError):
    def __init__(self, problem: str, position: int) -> None:
        super().__init__(f"At character {position + 1}: {problem}")
        self.position = position


def quote(name: str) -> str:
    """The name as a formula must spell it."""
    return name if re.fullmatch(_BARE, name) else '"' + name.replace('"', '""') + '"'


def analogy_text(a: str, b: str, c: str) -> str:
    return f"{quote(a)} - {quote(b)} + {quote(c)}"


def parse(text: str, space: Space) -> Formula:
    """Raises a FormulaError for bad syntax, and an UnknownNameError for a name."""
    if len(text) > LONGEST:
        raise InputError(f"The formula has {len(text):,} characters. Keep it within {LONGEST:,}.")
    return _Parser(text, space).question()


class _Parser:
    def __init__(self, text: str, space: Space) -> None:
        self.text = text
        self.space = space
        self.end = 0  # of what has been read

    @property
    def start(self) -> int:
        """Of what comes next."""
        return len(self.text) - len(self.text[self.end :].lstrip())

    def peek(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern, re.IGNORECASE).match(self.text, self.start)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.peek(pattern):
            self.end = found.end()
        return found

    def expect(self, pattern: str, wanted: str) -> str:
        if found := self.take(pattern):
            return found[0]
        raise FormulaError(f"expected {wanted}.", self.start)

    def question(self) -> Formula:
        if not self.known_name():
            self.take(r"what(?:\s+is|['’]s)\s")
        formula = self.formula(0)
        has_guess = self.take(_EQUALS)
        if not has_guess and len(formula.terms) == 1 and self.take(_IS_TO):
            formula = self.proportion(formula.terms[0])
            has_guess = self.take(f"{_IS_TO}|{_EQUALS}")
        if has_guess:
            self.skip_article()
            if not self.take(f"{_BLANK}?{_END}"):
                formula = replace(formula, guess=self.name())
        self.expect(_END, "nothing more" if has_guess else "+ or - here")
        return formula

    def proportion(self, b: Term) -> Formula:
        """B is to A as C is to A − B + C. Where C is what is asked, the pair is turned round."""
        a = self.term(0)
        self.expect(_AS, "“as” or “::”, as in “man is to king as woman is to”")
        if self.take(rf"{_BLANK}\s*(?:{_IS_TO})"):
            a, b = b, a
        return Formula((a, replace(b, minus=True), self.term(0)))

    def skip_article(self) -> None:
        """Among words, unless it is one of them and stands alone."""
        if self.space.noun == "word" and not self.known_name():
            self.take(r"(?:an?|the)(?![^\s?.])")

    def formula(self, depth: int) -> Formula:
        if depth > _DEEPEST:
            raise FormulaError("the brackets are nested too deeply.", self.start)
        sign = self.take(r"\+|([-−–])")  # a word here would be a name
        terms = [self.term(depth, minus=bool(sign and sign[1]))]
        while sign := self.take(f"{_PLUS}|({_MINUS})"):
            terms.append(self.term(depth, minus=bool(sign[1])))
        return Formula(tuple(terms))

    def term(self, depth: int, minus: bool = False) -> Term:
        start = self.start
        # A number is a weight only beside * or /. Elsewhere it is a name, as `7` may be.
        factor = self.take(rf"({_NUMBER})\s*[*×]")
        weight = float(factor[1]) if factor else 1.0
        body = self.body(depth)
        while operator := self.take("[*×/]"):
            number = float(self.expect(_NUMBER, "a number, such as 0.5"))
            if operator[0] == "/" and not number:
                raise FormulaError("this divides by zero.", operator.start())
            weight = weight / number if operator[0] == "/" else weight * number
        is_plain = isinstance(body, Mean) and weight == 1
        text = " ".join(body.names) if is_plain else self.text[start : self.end]
        return Term(body, text, minus, weight)

    def body(self, depth: int) -> Mean | History | Formula:
        if self.take(r"\("):
            inner = self.formula(depth + 1)
            self.expect(r"\)", "a closing )")
            return inner
        if not self.take(r"\["):
            self.skip_article()
            return Mean(self.phrase() or (self.name(),))
        history = [self.name()]
        while self.take("[,→]"):
            history.append(self.name())
        self.expect(r"\]", "a comma or a closing ]")
        return History(tuple(history))

    def readings(self) -> list[str]:
        """What the next bare name may be, the shortest first: it ends at a connective or a sign."""
        if not (run := self.peek(_BARE)):
            return []
        ends = [found.start() for found in _CONNECTIVE.finditer(run[0]) if found.start()]
        return [*(run[0][:end] for end in ends), run[0]]

    def known_name(self) -> str | None:
        return next(filter(self.space.spellings.meant, reversed(self.readings())), None)

    def phrase(self) -> tuple[str, ...]:
        """The words of what is no name itself, if any of them is one."""
        if self.known_name() or not (readings := self.readings()):
            return ()
        words = readings[0].split()
        if not any(map(self.space.spellings.meant, words)):
            return ()
        self.require_whole(readings[0])
        self.end = self.start + len(readings[0])
        return tuple(map(self.space.spelled, words))

    def name(self) -> str:
        if quoted := self.take(_QUOTED):
            mark = quoted[0][-1]
            return self.space.spelled(quoted[0][1:-1].replace(2 * mark, mark))
        if not (readings := self.readings()):
            problem = "this quote is never closed." if self.peek("[\"'“‘]") else "expected a name."
            raise FormulaError(problem, self.start)
        if not (typed := self.known_name()):
            typed = readings[0]
            self.require_whole(typed)
        self.end = self.start + len(typed)
        return self.space.spelled(typed)

    def require_whole(self, piece: str) -> None:
        """`piece` may be what its own sign has left of a name such as Left+Marr."""
        for name in self.space.names:
            if piece not in name or quote(name) == name:
                continue
            at = self.text.find(name)
            if 0 <= at <= self.start < at + len(name):
                raise FormulaError(f"this name needs quotes: {quote(name)}.", self.start)
