"""Analogies of meaning that any speaker of English would accept, for the vectors to be tried on.

In a table, each row is a thing and each column a role, so any two rows and two columns make an
analogy. A dash leaves a cell empty.
"""

from itertools import permutations

import numpy as np

from e2v_core.datasets.shop import true_analogies
from e2v_core.space import Rows, Space

_TABLES = [
    """man woman, boy girl, father mother, son daughter, brother sister, uncle aunt, nephew niece,
    husband wife, grandfather grandmother, grandson granddaughter, boyfriend girlfriend,
    groom bride, king queen, prince princess, emperor empress, duke duchess, lord lady,
    hero heroine, wizard witch, monk nun, actor actress, waiter waitress, bull cow""",
    """man boy, woman girl, father son, mother daughter, uncle nephew, aunt niece, king prince,
    queen princess, grandfather grandson, grandmother granddaughter, adult child, dog puppy,
    cat kitten, cow calf, sheep lamb, bear cub, teacher student""",
    """grandfather father son grandson, grandmother mother daughter granddaughter""",
    """france paris french -, germany berlin german -, italy rome italian -, spain madrid spanish -,
    england london english pound, ireland dublin irish -, netherlands amsterdam dutch -,
    poland warsaw polish -, greece athens greek -, sweden stockholm swedish -,
    norway oslo norwegian -, denmark copenhagen danish -, russia moscow russian -,
    egypt cairo egyptian -, iran tehran persian -, india delhi indian -, china beijing chinese yuan,
    japan tokyo japanese yen, korea seoul korean -, thailand bangkok thai -,
    america washington american dollar, europe - european euro""",
    """christian church priest bible, muslim mosque imam quran, jewish synagogue rabbi torah,
    buddhist monastery monk -, hindu temple - -""",
    """teacher school student, professor university student, doctor hospital patient,
    lawyer court client, chef restaurant -, priest church -, farmer farm -, actor theatre audience,
    librarian library reader, curator museum visitor, guard prison prisoner, waiter cafe customer,
    scientist laboratory -, athlete stadium -, worker factory -""",
    """car driver road garage, plane pilot air airport, ship captain sea harbour,
    train - railway station, truck driver highway -, boat sailor river -, bicycle cyclist - -,
    spacecraft astronaut space -, horse rider - stable""",
    """army soldier general land, navy sailor admiral sea, police officer - -""",
    """author book literature write, poet poem poetry -, singer song music sing,
    painter painting art paint, composer symphony music compose, director film cinema -,
    photographer photograph photography -, architect building architecture design,
    actor play theatre -, dancer - ballet dance, journalist article newspaper -,
    chef meal cuisine cook, sculptor statue sculpture -""",
    """guitar guitarist, piano pianist, violin violinist, drums drummer, physics physicist,
    chemistry chemist, mathematics mathematician, history historian, philosophy philosopher,
    science scientist, music musician, medicine doctor, law lawyer, politics politician""",
    """eye see watch blind, ear hear listen deaf, nose smell sniff -, tongue taste - -,
    skin touch - -""",
    """arm hand finger elbow wrist glove, leg foot toe knee ankle shoe""",
    """morning breakfast sunrise dawn, afternoon lunch - -, evening dinner sunset dusk""",
    """day sun noon today light, night moon midnight tonight dark""",
    """winter cold snow december, summer hot sun july, spring - rain april, autumn - - october""",
    """ice snow cold frozen solid, water rain wet - liquid, fire - hot burnt -, steam - - - gas""",
    """long short length, tall short height, wide narrow width, deep shallow depth, big small size,
    heavy light weight, fast slow speed, hot cold temperature, old young age,
    expensive cheap price""",
    """high up rise increase top maximum above more,
    low down fall decrease bottom minimum below less""",
    """win victory winner success profit, lose defeat loser failure loss""",
    """happy joy laugh smile pleasure love good, sad sorrow cry frown pain hate bad""",
    """eat food hungry plate restaurant bread, drink water thirsty cup bar beer""",
    """cow beef milk, pig pork -, chicken poultry eggs, sheep lamb wool, bee - honey""",
    """bird fly air wing feathers, fish swim water fin scales""",
    """country president, city mayor, state governor, kingdom king, empire emperor,
    school principal, team coach, ship captain, army general, diocese bishop""",
    """one first single solo, two second double duo, three third triple trio, four fourth - quartet,
    five fifth - quintet""",
    """yesterday past before earlier previous, today present - - current,
    tomorrow future after later next""",
    """football nfl touchdown quarterback, basketball nba - -, hockey nhl goal goaltender,
    baseball mlb - pitcher, soccer fifa goal goalkeeper, cricket - wicket bowler""",
    """city urban street, village rural -, countryside rural lane""",
]


def known_analogies(space: Space) -> Rows:
    """Rows of A, B, C and D, of all those whose four names the space has. The shop's count too."""
    found: list[tuple[int | None, ...]] = [
        tuple(map(space.index, four)) for four in true_analogies(space.names)
    ]
    for table in _TABLES:
        rows = [[_row_of(space, word) for word in line.split()] for line in table.split(",")]
        for one, other in permutations(rows, 2):
            for first, second in permutations(range(len(one)), 2):
                a, b, c, d = one[second], one[first], other[first], other[second]
                if len({a, b, c, d} - {None}) == 4:
                    found.append((a, b, c, d))
    both_ways = (order for a, b, c, d in found for order in ((a, b, c, d), (c, b, a, d)))
    return np.array(list(dict.fromkeys(both_ways)), np.int64).reshape(-1, 4)


def _row_of(space: Space, word: str) -> int | None:
    meant = space.spellings.meant(word) if word != "-" else []
    return space.index(meant[0]) if meant else None
