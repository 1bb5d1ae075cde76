"""Every weight by which a call is made, as the natural logarithm of the odds against: 3 is about twenty to one."""

import math

MOST = 10.0  # no single cue counts for more

# How a die came. Vision adds these up for each origin.
NO_FLIGHT = 1.0  # thrown, though nothing showed it free of the hand
PUT_DOWN = 5.0  # put down by hand, and like no die that went
UNTOUCHED = 2.0  # put down, though no hand stayed over its place as it came
NO_HAND_NEAR = 2.0  # nor was one near
FLEW = 2.0  # put down, though a flight ended at it
RAN_FREE = 3.0  # the same, for one that was only seen to tumble beside a hand
IN_COMPANY, SHOWN_IN_COMPANY = 6.5, 1.0  # it came just as others were thrown, or only showed from under a hand then
FREEST = 8.0  # the most that those add up to
LAY_THERE = 6.0  # it has come, though its place has not changed
ONLY_HIDDEN = 0.5  # it seemed to go and come, but lies just as it did: a hand of the tray's colour passed over it
DROPPED = 5.0  # let go early, or flicked, so that it ran free on its way
DROPPED_BESIDE = 3.0  # the same, for one that ends outside
LOOK_ALIKE = 7.0  # the most for something outside to be no die of this game
SAME_FACE = -1.5  # moved by hand, and shows the face that it did
TURNED = 4.0  # moved by hand, and shows another
NUDGED = -2.5  # moved by hand, and hardly at all
BROUGHT_BACK = 2.0  # moved by hand, which took it out of view for some seconds on the way
BROUGHT_BACK_TO_THE_OPEN = 4.5  # and then put it neither in a corner nor beside another die
STRUCK_IN_THE_OPEN = -6.0  # a die left its place with no hand over it, so one of the new dice is that die
STRUCK_UNDER_A_HAND = -1.0
NO_TIME_TO_THROW = -3.0  # besides, if it still lay there a moment before the throw
NO_STRIKER = 5.0  # it went under a hand, and no die was being thrown
UNSEEN_STRIKER = 1.5  # the same, but another die came just then, and may have been
MAY_BE_PRINT, LIKE_PRINT = 3.0, 6.0  # the least for a move of something never seen to come or go: plain, or unclear
KNOCKED_AN_EDGE = 1.0  # for each die edge that it went
KNOCKED_ASTRAY = 2.0  # for each die edge out of line with the blow
KNOCKED_A_SECOND = 3.0  # for each second that it rolled on
UNTIPPED, TIPPED = -1.5, 1.0  # knocked, and shows the same face or another
TIPPED_ON_THE_SPOT = 3.0
SAME_ANGLE = -1.5
KNOCKED_HARD = 8.0  # the most for how it went and what it shows

# Where a die is.
AN_EDGE_WITHIN_THE_RIM = 25.0  # off the tray, for each die edge by which it stands within the outline
BEHIND_THE_RIM = 6.0  # in the tray, though the rim hides its inner side
NEVER_SEEN = 5.0  # a die left the tray unseen
FIRST_SIGHT, A_FURTHER_SIGHT = -4.0, -2.5  # frames that show it leaving, clear of any hand
A_SECOND_ESCAPE = 2.0  # the least for each die after the first, since one die can leave two trails
LEFT_ALONE = 2.5  # no other die was thrown just then; less if several left together
NEARER_THE_CAMERA = -6.0  # it lies at the outline and looks too large, as one on the rim does
OFF_THE_TRAY = 2.0  # a thrown die came to rest outside
OUTSIDE_UNFLOWN = 4.0  # and was not seen to fly there, however many dice it was
ANOTHER_UNSEEN = 2.5  # each further die that left unseen
UNREAD, UNREAD_OBSCURED = 7.0, 2.5  # a thrown die lies in the tray unread: in plain view, or not
LEAST_FACE_CHANCE = 0.01  # of any face of a doubtful die

# What the players did. The referee adds these up for each story.
A_SECOND_LATE, A_SECOND_EARLY = 4.0, 3.0  # for each second too long between a die and the others of its throw
LATEST = 4.0  # the most for one die
GATHERED_EARLY = 3.0  # a die was picked up before the last of its throw had come
GATHERED_AT_ONCE = 5.0  # the same, though no die of the throw was late
THROWN_AGAIN, DOUBTFUL_THROWN_AGAIN = 1.0, -3.5  # a die was picked out of its throw, as a cocked one is
MOVED_NEEDLESSLY = 4.5  # a die that cannot be kept was put somewhere else
SPARE_MOVED = 0.5  # a hand moved a spare die, and not one of the game's that shows the same
CARRIED_IN_A_THROW = 5.0  # the least for a hand to have put one die down just as it threw others
CARRIED_BESIDE_A_THROW = 2.0  # the same, outside the tray
LOST_TO_VIEW = 2.5  # a die lay where it was through a throw, though the camera thought it gone
SMALLER_KEEP = 1.0  # not all the dice that score
LESSER_KEEP = 1.5  # not the best keep of its size
PIGGYBACK = 1.0  # a turn began with the dice that the last bank left
KEEP_SPLIT, KEEP_SPLIT_BESIDE = 5.5, 2.0  # only part of a keep is in view: in the tray, or outside where less is seen
KEPT_OTHERWISE = 1.0  # the dice of one keep are in view, and those of another are not
LEFT_LYING = 5.0  # a die that had to be picked up was not
KEPT_TURNED = 3.0  # a die that was set aside shows no face of the keep
ONE_TOO_MANY = 3.0  # a die lies in view that is neither thrown, kept nor a known spare
UNTIDIEST = 7.0  # the most for all the dice that lie about
FORGOT_BANK, FORGOT_AGAIN = 3.0, 2.0  # the first time lately, and after that
BANK_IN_VAIN = 3.0  # BANK was pressed with nothing to bank
FIRST_CUP = 3.5  # all the dice came and none was seen to roll, at a table where they usually are
TOSS = 4.5  # dice came that were meant as no throw
TOSS_OF_STRAYS = 3.0  # those that left the tray were tossed back
TOSS_AT_ONCE = 8.5  # sooner than anyone could fetch them, so that they more likely bounced back
IN_A_LOST_TURN = 1.0  # they followed a throw that was never seen
SOME_SET_DOWN = 6.5  # several dice were set down together, but not all of them
KEEP_LET_GO = 5.0  # dice that ran free are the keep, dropped or flicked: with SAME_FACE for each
KEEP_TUMBLED = 1.5  # or this, for each that rolled to another face
KEEP_SCATTERED = 4.0  # and they came at once, apart from each other
TOSSED_DIE = 1.5
FOUND_AFTER_OUTAGE = -2.0  # the dice that are found when the camera is back were thrown
FOUND_OUT_OF_PLAY = 3.5  # those that are found at the start, or after a pause
MISSED_IN_OUTAGE, MISSED = 1.5, 9.0  # a throw came and went unseen

# By how much a story must lead.
MARGIN = 2.0  # to be called
TURN_ENDING_MARGIN = 2.5
NO_THROW_MARGIN = 2.0  # for nothing to be asked about dice that are taken for no throw
STANDING_MARGIN = 1.0  # for a call that has been made to stand unquestioned
WORTH_OFFERING = 6.0  # behind the leader, as an answer to a question
SETTLED_MARGIN = 8.0  # for later play to be judged from it alone
HOPELESS = 9.0  # behind the leader, at which a story is dropped


def against(chance: float) -> float:
    """Return the cost of something that has this chance."""
    return -math.log(max(chance, math.exp(-MOST)))
