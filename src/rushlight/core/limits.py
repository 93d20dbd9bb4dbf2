"""The stated limits on input. Work budgets stand beside the code that spends them."""

SIDE = 200
HP = 1_000
DIE = 1_000
DICE_IN_A_ROLL = 1_000
NOTATION_LENGTH = 300
RESULT = 10_000  # of a formula, either way
FORMULA_WORK = 500_000  # for its exact chances, which the odds need for every roll of a check
CHECK_TOTAL = 200  # the most that a MARPG check's dice can show
NAME_LENGTH = 80
TEXT_LENGTH = 2_000
FILE_BYTES = 1_000_000
TRAPS = 20
LATEST_ARRIVAL = 100
SELF_PLAY_TURNS = 200_000
SCORE = 250  # a MARPG characteristic, so that HP stays within its limit
AMOUNT = 10**12  # of coins, items or minutes
MINUTES_AT_A_TIME = 10 * 365 * 24 * 60
HEALING_HOURS = 31  # whose square is within the dice of one roll
ITEMS = 500  # different ones, on one character
ENTRIES = 1_000  # of one kind, in a library
ROOMS = 1_000
PASSAGES = 4_000
DUNGEONS = 50  # in one campaign
SEATS = 40
UPLOAD_BYTES = 10_000_000
FORM_FIELDS = 5_000
