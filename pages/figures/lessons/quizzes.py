"""The questions that follow each lesson in a live page."""

from typing import NamedTuple


class Question(NamedTuple):
    asked: str
    right: str
    why: str
    wrong: dict[str, str]  # each with a hint


QUIZZES = {
    "sum": [
        Question(
            "Two lives have the same events in different orders. Where do their paths end?",
            "At the same point",
            "Addition ignores order, so only the way there differs.",
            {
                "Near each other, but apart": "Shuffle the order, and watch the ring.",
                "It depends on the last event": "Shuffle until another event comes last.",
            },
        ),
        Question(
            "You subtract the job from the end point. Where do you land?",
            "Where the same life without the job would end",
            "Subtracting an arrow undoes it exactly, wherever it came in the order.",
            {
                "Where the life was just before the job": "That holds only if the job came last.",
                "At the start, since the job came before all that followed": (
                    "Tick “Subtract the job”, and follow the red arrow."
                ),
            },
        ),
    ],
    "memory": [
        Question(
            "With a tight clip, which event has most say in the state?",
            "The latest",
            "Each step shrinks all that came before it, so older events are shrunk more often.",
            {
                "The first": "Tighten the clip, and look at the bar on the left.",
                "All alike": "That holds with no clip. Tighten it.",
            },
        ),
        Question(
            "What does the model give up when a clip makes it predict better?",
            "Its state is no longer the sum of its events",
            "On the right, the models with a lower loss lie further from the plain sum.",
            {
                "Its vectors need more dimensions than they did before": (
                    "All these models have the same dimensions."
                ),
                "Nothing": "See which way the large dot moves as you tighten the clip.",
            },
        ),
    ],
    "mobius": [
        Question(
            "At curvature 0, how far apart do the shuffles end?",
            "Not at all",
            "With no curvature, Möbius addition is plain addition.",
            {
                "Further, the longer the life": "Press Shuffle, and read the gap.",
                "About one arrow's length": "Press Shuffle, and read the gap.",
            },
        ),
        Question(
            "Why do the ends part when the curvature rises?",
            "Where a step leads depends on where it is taken from",
            "In curved space a ⊕ b is not b ⊕ a, so the end point remembers the order.",
            {
                "The model learns new arrows for each value of the curvature": (
                    "Nothing is trained while you slide."
                ),
                "Early events are forgotten": "There is no clip or gate here.",
            },
        ),
    ],
    "trees": [
        Question(
            "What happens to the distortion as the tree grows to its greatest depth?",
            "It rises in the plane, and hardly moves in the disk",
            "Leaves double at each level, and only the disk's circles keep up with them.",
            {
                "It rises in the disk, and hardly moves in the plane": (
                    "Go by the numbers, not by how crowded it looks."
                ),
                "It stays the same in both": "Slide from one end to the other.",
            },
        ),
        Question(
            "Branches near the rim look short. How long are they in the curved space itself?",
            "As long as those at the centre",
            "The disk is a map that shrinks things towards its rim. Every branch has one length.",
            {
                "Shorter, as they look": "A map of the world misleads near the poles, too.",
                "Twice as long at each level": "It is the number of leaves that doubles.",
            },
        ),
    ],
    "learning": [
        Question(
            "Why does the plane name no more than four leaves?",
            "Turns in another order end at the same point",
            "LLR, LRL and RLL have one sum, so eight histories share four points.",
            {
                "It needs far more epochs than the disk does to settle": (
                    "No training can part two sums of the same arrows."
                ),
                "Its arrows are too short": "Longer arrows would only enlarge the picture.",
            },
        ),
        Question(
            "What does it mean when the loss falls?",
            "What really comes next surprises the model less",
            "The loss is the mean of −log of the chance that the model gave to the next event.",
            {
                "The dots of all the histories move closer together": "Press Play. Do they?",
                "The model forgets older turns": "These two models forget nothing.",
            },
        ),
    ],
    "analogies": [
        Question(
            "Which step does A − B + C take from C?",
            "The step from B to A",
            "A − B is the arrow from B to A, and adding it to C takes it again from there.",
            {
                "The step from A to B": "See which way the blue arrows point.",
                "The step from B to C": "That is a dashed side. Follow the blue arrows.",
            },
        ),
        Question(
            "In the disk, what stays equal wherever you drag C?",
            "The lengths of the two steps",
            "Carrying a step along a shortest path keeps its length, though not the fourth side's.",
            {
                "The lengths of the two other sides": "Drag C, and read the orange numbers.",
                "Both pairs of lengths": "That holds in the plane. Look at the disk.",
            },
        ),
    ],
    "waves": [
        Question(
            "Which curve needs more waves?",
            "A sudden jump",
            "Only fast waves can make a sharp corner, and they come last.",
            {
                "A slow rise": "Draw one, and see how few waves will do.",
                "Both need as many": "Draw each, and compare the miss with four waves.",
            },
        ),
        Question(
            "What can the waves do that the binary digits cannot?",
            "Tell the times between two steps apart",
            "A digit stays the same for a whole step, while a wave moves all the time.",
            {
                "Count past 15": "Both repeat after 16 steps.",
                "Tell the time with just one of them": "One wave has each value twice a period.",
            },
        ),
    ],
}
