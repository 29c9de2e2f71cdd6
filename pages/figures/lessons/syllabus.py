"""The words of each lesson. Its picture is `browser/lessons/<name>.js`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Lesson:
    title: str
    idea: str  # HTML
    question: str
    trains: bool = False  # whether its picture waits for `experiments.py`


# A formula takes in the punctuation that follows it, so that the two stay on one line.
LESSONS = {
    "sum": Lesson(
        "A history is a sum",
        "Each event is an arrow. Lay a history's arrows head to tail, and the point where they end "
        "is its state, the model's summary of that history: <var>h = e₁ + e₂ + … + eₙ.</var> "
        "Addition ignores order, so shuffling the events changes the path but never the end. "
        "Subtracting an event undoes it exactly.",
        "Shuffle the order. What can the end point no longer tell you about this life?",
    ),
    "memory": Lesson(
        "Add up, or remember the order?",
        "A plain sum cannot tell which event came last. A clip shrinks the state after each step, "
        "<var>h ← clip(h + e),</var> so old events fade. The model is then less surprised by the "
        "next event (its loss falls), but the state is no longer the sum. A gate lets each event "
        "learn what to forget. Each dot is a model trained on life paths.",
        "Tighten the clip. Is there a setting that predicts well and still adds up? Then try the "
        "gate.",
        trains=True,
    ),
    "mobius": Lesson(
        "Order and curvature",
        "These are the arrows of one life, as a model learned them. In the plane, every order of "
        "them ends at one point. The disk is a map of curved space, where the shortest paths look "
        "bent. There, Möbius addition <var>a ⊕ b</var> takes the step <var>b</var> from the point "
        "<var>a,</var> and <var>a ⊕ b ≠ b ⊕ a.</var> So the end point remembers the order.",
        "Press Shuffle, and then raise the curvature. The arrows are the same, so why do the ends "
        "part?",
        trains=True,
    ),
    "trees": Lesson(
        "Why trees want curved space",
        "A tree doubles its leaves at each level. In the plane, a circle grows only as "
        "<var>2πr,</var> so the leaves run out of room. In the curved disk it grows as "
        "<var>2π sinh r,</var> as fast as the tree. Distortion says how far, on average, the "
        "distances between the dots are from their true distances along the branches.",
        "Grow the tree. The disk looks more crowded than the plane, so why is its distortion "
        "lower?",
    ),
    "learning": Lesson(
        "How the arrows are learned",
        "Each case turns left (L) or right (R) three times, and then names its leaf. The model's "
        "two arrows start at random. A colour shows where it guesses one leaf, and grey where it "
        "expects another turn. Training nudges the arrows and the borders, so that what really "
        "came next is less of a surprise. The loss measures that surprise.",
        "Press Play. Each dot belongs on its own colour. Why can the plane never name more than "
        "four leaves, however long it trains?",
        trains=True,
    ),
    "analogies": Lesson(
        "Analogies are parallelograms",
        "<var>A − B + C</var> carries the step from B to A over to C, and closes a parallelogram. "
        "In the disk the step is carried along the shortest path: "
        "<var>C ⊕ gyr[C, −B](−B ⊕ A).</var> The step keeps its length, but the other two sides no "
        "longer match.",
        "Drag C far from B. What happens to the fourth side, and how can you make it match again?",
    ),
    "waves": Lesson(
        "Time as waves",
        "The digits of a binary counter repeat every 2, 4, 8 and 16 steps, and together they tell "
        "the time. Smooth waves with those periods do the same, and also work between the steps. "
        "Add up enough waves, <var>b + ∑ rₖ cos ωₖt,</var> and they can follow any curve, such as "
        "a word's meaning through the years.",
        "Draw a sudden jump. How many waves does it need, compared with a slow rise?",
    ),
}
