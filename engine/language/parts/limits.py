"""Rules arrive in other people's files, so nothing that one does may hang or exhaust memory."""

MOST_STEPS = 100_000  # in one run of a rule
MOST_STEPS_IN_A_GAME = 20_000_000  # the other limits multiply, so the whole needs one too
STEPS_FOR_A_ROW = 20_000  # that a recorded session gains with each
MOST_ITEMS = 10_000  # in a list, nested ones counted
MOST_TO_PICK_FROM = 12  # for choose_some
DEEPEST_PLAY = 50
MOST_PILES_ON_SPACES = 2000
MOST_CARDS_WITH_THEN = 1000  # copies
MOST_ACTIONS = 1000  # in a turn
MOST_TURNS = 1000  # in a round, and to be skipped

LONGEST_RULE = 20_000  # characters
DEEPEST_RULE = 60  # of its syntax tree
NODES_IN_A_STEP = 100  # a long piece of straight code counts as several
