"""Every key that asks for something, in one table. The menu, the buttons and the list under ? take theirs from here.

Arrows, Tab, Enter and Escape do in each widget what they do everywhere, and have no row for that.
"""

from enum import Enum


class Key(Enum):
    """Where it works, its keys as Qt spells them, and what it does.

    A ``place`` that is a workspace, or "everywhere", is always listed there. Any other is listed while its command
    is offered, or is named on its own button. Each F key but F1 has a second, since a Mac's need Fn or belong to
    the system.
    """

    PLAY = "everywhere", "Ctrl+1", "Go to Play"
    CAST = "everywhere", "Ctrl+2", "Go to Cast"
    CARDS = "everywhere", "Ctrl+3", "Go to Cards"
    LAB = "everywhere", "Ctrl+4", "Go to Lab"
    CHRONICLE = "everywhere", "Ctrl+5", "Go to Chronicle"
    RULES = "everywhere", "Ctrl+6", "Go to Rules"
    TONIGHT = "everywhere", "Ctrl+7", "Go to Tonight"
    NEW_FIGHT = "everywhere", "Ctrl+N", "New fight"
    PULL_BAG = "everywhere", "F2 Ctrl+Shift+B", "Pull bag"
    OPEN = "everywhere", "Ctrl+O", "Open a campaign…"
    SAVE = "everywhere", "Ctrl+S", "Save now"
    SAVE_AS = "everywhere", "Ctrl+Shift+S", "Save as…"
    IMPORT = "everywhere", "Ctrl+I", "Import a cast…"
    PRINT = "everywhere", "Ctrl+P", "Print cards…"
    UNDO = "everywhere", "Ctrl+Z", "Undo"
    REDO = "everywhere", "Ctrl+Shift+Z Ctrl+Y", "Redo"
    USE_CARD = "everywhere", "Ctrl+J", "Use a card, outside a round…"
    NOTE = "everywhere", "Ctrl+T", "Write a note…"
    SYNC = "everywhere", "Ctrl+Shift+M", "Sync with a folder"
    PLAYERS_SCREEN = "everywhere", "F8 Ctrl+Shift+D", "Players' screen"
    COVER = "everywhere", "F9 Ctrl+Shift+H", "Cover this window"
    FIND = "everywhere", "Ctrl+K", "Find any command, character or card…"
    KEYS = "everywhere", "Ctrl+/", "Keys"
    HELP = "everywhere", "F1", "Help: the manual and the rules"
    QUIT = "everywhere", "Ctrl+Q", "Quit"

    DUE = "timetable", "F6 Ctrl+Shift+T", "What is due: timers and scenes…"
    NEXT_ENCOUNTER = "timetable", "F5 Ctrl+Shift+G", "Begin the next scene's encounter"

    NEXT_FIGHT = "play", "Ctrl+PgDown", "Next fight"
    PREVIOUS_FIGHT = "play", "Ctrl+PgUp", "Previous fight"
    ALL_FIGHTS = "play", "F3 Ctrl+Shift+A", "All fights, and who is in each…"
    CLEAR_LEFTOVERS = "play", "F4 Ctrl+Shift+K", "Clear leftover forms and conditions"

    THROW_AG = "fight", "A 1", "Throw AG, aggressive"
    THROW_DF = "fight", "D 2", "Throw DF, defensive"
    THROW_TR = "fight", "T 3", "Throw TR, tricky"
    THROW_BP = "fight", "B 4", "Throw BP, build position"
    THROW_RT = "fight", "R 5", "Throw RT, retreat"
    COUNT = "fight", "0 1 2 3 4 5 6 7 8 9 =", "Type the count that this fighter drew…"
    NO_MOVE = "fight", "Backspace 0", "No move: idle, or take it back"
    TAKE_COUNT_BACK = "fight", "Backspace", "Take the count back"
    DRAW_FOR_ALL = "fight", "D", "Draw for everyone without a count"
    ACTION = "fight", "A", "Action: attack, grapple, resist, test…"
    TARGET = "fight", "G", "Target…"
    RUN = "fight", "R", "Run"
    SLOW = "fight", "S", "Slow combat, on or off"
    FORM = "fight", "F", "Form…"
    WILL = "fight", "W", "Will: spend it, draw fewer, free levels…"
    EARLIER = "fight", "[", "Declare earlier, in a tie"
    LATER = "fight", "]", "Declare later, in a tie"
    RETEST = "fight", "S", "Retest: burn a skill…"
    TERMS = "fight", "E", "Terms: the card, the series, the judge…"
    PULL_SHOT = "fight", "P", "Pull shot…"
    HAND = "fight", "C", "Cards: use one, or put it away…"
    AIM = "fight", "V", "Aim the card at someone else…"
    OTHER_SIDE = "fight", "Left Right", "The other side"
    ALL_ON_ONE = "fight", "X", "All on one: the whole side's target…"
    SPREAD = "fight", "E", "Spread evenly"
    LEAD = "fight", "L", "Lead: name this member leader"
    INTERCEPT = "fight", "I", "Intercept: this member takes a blow…"
    FOLD = "fight", "U", "The dead and the departed: show them, or fold them away"
    PROCEED = "fight", "Return", "Next step: what the bright button says"
    NEXT_PHASE = "fight", "Space", "Next phase"
    OVERRIDE = "fight", "O", "Override: a score or a result…"
    MORE = "fight", "M", "More: health, conditions, items, plays itself…"
    JOIN = "fight", "J", "Join: add someone to this fight…"
    NARRATE = "fight", "N", "Narrate this fight"
    FIGHT_MENU = "fight", "Q", "Fight: end, close, rename…"
    HISTORY = "fight", "H", "History: correct an earlier round…"
    PROMPT = "fight", "Z", "Answer a prompt: frenzy, leftovers, hurt to carry over…"

    BAG_DRAW = "bag", "D", "Pull bag: draw"
    BAG_COUNT = "bag", "=", "Pull bag: type a real Pull…"
    BAG_CHARACTER = "bag", "C", "Pull bag: fill it from a character…"
    BAG_FORM = "bag", "F", "Pull bag: change her form…"
    BAG_TEST = "bag", "T", "Pull bag: choose the test…"
    BAG_WILL = "bag", "W", "Pull bag: spend Will, or draw fewer…"
    BAG_BY_HAND = "bag", "H", "Pull bag: fill it by hand…"

    NEW_CHARACTER = "cast", "Ctrl+Shift+N", "New character…"
    SEARCH_CAST = "cast", "Ctrl+F", "Search the cast"
    RULE_ON = "cast", "Ctrl+M", "Rule on this character, or those selected…"
    SELECT_ALL = "cast", "Ctrl+A", "Select everyone in the list"
    MAKE_CARDS = "cast", "Ctrl+G", "Make cards for this character, or those selected…"
    DUPLICATE_CHARACTER = "cast", "Ctrl+D", "Duplicate this character"
    DELETE_CHARACTER = "cast", "Del Backspace", "Delete this character"

    NEW_CARD = "cards", "Ctrl+Shift+N", "New card…"
    SEARCH_CARDS = "cards", "Ctrl+F", "Search cards"
    NEXT_CARD = "cards", "Ctrl+PgDown", "Next card"
    PREVIOUS_CARD = "cards", "Ctrl+PgUp", "Previous card"
    MAKE_HER_CARDS = "cards", "Ctrl+G", "Make this character's cards from a style and a rating…"
    DUPLICATE_CARD = "cards", "Ctrl+D", "Duplicate this card"
    COMPARE = "cards", "Ctrl+Shift+C", "Compare this card with another…"
    CHANGE_MANY = "cards", "Ctrl+B", "Change many cards at once…"
    DELETE_CARD = "cards", "Del Backspace", "Delete this card, or clear these cells"
    SELECT_ROW = "cards", "Shift+Space", "In a grid: select the row"
    SELECT_COLUMN = "cards", "Ctrl+Space Ctrl+Shift+Space", "In a grid: select the column"
    COMPLETE = "cards", "Ctrl+Space Ctrl+Shift+Space", "In effects: list all words"

    SIMULATE = "simulation", "Return", "Simulate"
    CANCEL = "lab", "Esc", "Cancel the calculation"

    SEARCH_CHRONICLE = "chronicle", "Ctrl+F", "Search the chronicle"
    HER_LINES = "chronicle", "Ctrl+G", "Show one character's lines…"
    NOTE_HERE = "chronicle", "Ctrl+M", "Add a note here"
    REPORT = "chronicle", "Ctrl+R", "Export the after-game report…"
    WITHHOLD = "chronicle", "Ctrl+L", "Keep this line from the players, or give it back"

    CHECK_IN = "tonight", "Ctrl+F", "Type a name to check in"
    PRINT_HERS = "tonight", "Ctrl+Shift+P", "Print her new and changed cards…"
    TAKE_BACK_CHECK_IN = "tonight", "Shift+Return", "Take back her check-in"
    SCENE_DONE = "tonight", "D", "In the timetable: done, or not done"
    POSTPONE = "tonight", "P", "In the timetable: put it off"
    EDIT_SCENE = "tonight", "E", "In the timetable: edit the scene"
    PIN_NOTE = "tonight", "P", "In the notes: pin, or unpin"
    TELL_NOTE = "tonight", "T", "In the notes: tell it to someone"
    DELETE = "tonight", "Del Backspace", "In a list: delete the row"

    BOLD = "text", "Ctrl+B", "Bold"
    ITALIC = "text", "Ctrl+I", "Italic"
    LIST = "text", "Ctrl+Shift+L", "List"
    FLAVOUR = "text", "Ctrl+Shift+F", "Flavour text"
    ICON = "text", "Ctrl+Shift+I", "Insert an icon"
    OWN_VALUE = "text", "Ctrl+Shift+O", "Insert her own value"

    PIN = "note", "Ctrl+B", "Pinned"
    SECRET = "note", "Ctrl+G", "A secret"

    OVERRIDE_REFUSAL = "refusal", "Ctrl+Return Ctrl+Enter", "Override"
    OVERRIDE_NOTE = "refusal", "Ctrl+Shift+Return", "Give the override a note"

    SECTION_UP = "sections", "Ctrl+Up", "Move it up"
    SECTION_DOWN = "sections", "Ctrl+Down", "Move it down"

    NEXT_PAGE = "themes", "Ctrl+PgDown", "Next page"
    PREVIOUS_PAGE = "themes", "Ctrl+PgUp", "Previous page"

    ANSWER = "merging", "1 2 3", "Choose that answer"
    ALL_OURS = "merging", "4", "Keep ours, for all"
    ALL_THEIRS = "merging", "5", "Take theirs, for all"

    FULL_SCREEN = "players", "F11 F", "Fill the screen"

    def __init__(self, place: str, spelt: str, does: str) -> None:
        self.place, self.spelt, self.does = place, spelt, does

    @property
    def first(self) -> str:
        """The one that a button has room to show."""
        return self.spelt.split()[0]


def keys_of(*places: str) -> list[Key]:
    return [key for key in Key if key.place in places]
