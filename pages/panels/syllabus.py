"""The words of each lesson. Its picture is `static/lessons/<name>.js`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Lesson:
    title: str
    idea: str  # Markdown
    question: str
    trains: bool = False  # whether its picture waits for `experiments.py`


# Braces round a formula keep it on one line, with the punctuation that follows it.
LESSONS = {
    "sum": Lesson(
        "A history is a sum",
        "Each event is an arrow. Lay a history's arrows head to tail, and where they end is its "
        r"state: ${h = e_1 + e_2 + \dots + e_n.}$ Addition ignores order, so shuffling the events"
        " changes the path and never the end. Subtracting an event undoes it exactly.",
        "Shuffle the order. What can the end point no longer tell you about this life?",
    ),
    "memory": Lesson(
        "Add up, or remember the order?",
        "A plain sum cannot tell which event came last. The clip shrinks the state after each "
        r"step, ${h \leftarrow \mathrm{clip}(h + e),}$ so old events fade. Prediction improves, "
        "and the state stops being the sum. A gate lets each event learn what to forget. Each "
        "setting here is a model trained just now on life paths.",
        "Tighten the clip. Is there a setting that predicts well and still adds up? Then try the"
        " gate.",
        trains=True,
    ),
    "mobius": Lesson(
        "Möbius addition",
        r"In the disk, ${a \oplus b}$ takes the step $b$ from the point $a$, along a geodesic. "
        r"Order now matters: ${a \oplus b \ne b \oplus a.}$ Adding ${-b}$ does not lead back to "
        r"$a$ either. That takes its own operation: ${(a \oplus b) \boxminus b = a.}$",
        "Make the gap as large as you can, and then flatten the curvature. For which a and b is "
        "there no gap at all?",
    ),
    "trees": Lesson(
        "Why trees want curved space",
        r"A tree doubles its leaves at each level. A circle in the plane grows only as ${2\pi "
        r"r,}$ so the leaves crowd. In the disk it grows as ${2\pi \sinh r,}$ as fast as the "
        "tree. Distortion is the mean relative error of distances between nodes, against steps "
        "along the tree, at the best scale.",
        "Grow the tree. The disk looks more crowded than the plane, so why is its distortion "
        "lower?",
    ),
    "learning": Lesson(
        "How the arrows are learned",
        "A case is three choices of L or R, and then its leaf. The two arrows start at random, and "
        "each colour shows where the model guesses one leaf. In the grey it expects another "
        "choice. Every update nudges the arrows and the borders, so that what really came next "
        "is less of a surprise. The loss measures that surprise.",
        "Press Play. Each dot belongs on its own colour. Why can the plane never name more than "
        "four leaves, however long it trains?",
        trains=True,
    ),
    "analogies": Lesson(
        "Analogies are parallelograms",
        "${A - B + C}$ carries the step from $B$ to $A$ over to $C$, and closes a parallelogram. "
        r"In the disk the step is carried along a geodesic: ${C \oplus \mathrm{gyr}[C, -B](-B "
        r"\oplus A).}$ It keeps its length, but the other two sides no longer match.",
        "Drag C far from B. What happens to the fourth side, and how can you make it match again?",
    ),
    "waves": Lesson(
        "Time as waves",
        "The digits of a binary counter repeat every 2, 4, 8 and 16 steps. Sinusoids with those "
        "periods also tell each moment apart, and are smooth between moments. Enough of them, "
        r"${b + \sum_k r_k \cos \omega_k t,}$ can follow any curve, such as a word's meaning.",
        "Draw a sudden jump. How many waves does it need, compared with a slow rise?",
    ),
}
