"""Second thoughts on the pending or the last action: another die, another choice, or burning Luck."""

from judgescreen.core.engine.procedure import Option
from judgescreen.core.engine.questions import Answer, Burn, Question, read_answer
from judgescreen.core.model.numbers import whole_number
from judgescreen.core.model.words import named
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk, Prompt

ANSWERS_SHOWN = 3


def _described(desk: Desk, question: Question, answer: Answer, several: bool) -> str:
    who = desk.scene.people.get(question.actor or 0)
    if question.kind == "choice":
        words = question.options[answer.value or 0][:30]
    elif question.kind == "choices":
        words = f"{question.label} {named([question.options[at] for at in answer.values or ()]) or 'Nobody'}"
    else:
        words = f"{question.label}: {str(answer)[:20]}".strip()
    return f"{who.label}, {words}" if who and several and who.label not in words else words


def answers(desk: Desk) -> list[Option]:
    """The dice and choices of the pending or last action, keyed by position. An open grid shows its own."""
    asked = desk.workspace.question
    in_grid = asked.grid.first if asked and asked.grid else None
    given = [
        (at, *exchange) for at, exchange in enumerate(desk.workspace.exchanges[:in_grid]) if exchange[1].given
    ]
    several = desk.workspace.several_rolled
    return [
        Option(str(index), _described(desk, question, answer, several), "Change this", index >= ANSWERS_SHOWN)
        for index, question, answer in given
    ]


def ask_correction(desk: Desk, index: int) -> None:
    workspace = desk.workspace
    question, answer = workspace.exchanges[index]
    if question.kind in ("choice", "choices", "words"):
        desk.attempt(lambda: workspace.correct(index, Answer()))
        return
    title = f"Change {question.label}" + (f", {question.dice.pretty}" if question.kind == "roll" else "")
    desk.ask(
        Prompt(
            title,
            question.label,
            lambda text, _: workspace.correct(index, read_answer(question, text)),
            hint=f"Type {question.wanted}. What followed from it is worked out again.",
            text=str(answer),
            numeric=len(question.dice.sides) < 3,
        )
    )


def shortfall(question: Question, answer: Answer) -> int:
    total = answer.total_for(question)
    return max(question.against.figure - total, 0) if question.against and total is not None else 0


def _short_by(question: Question, answer: Answer) -> str:
    short = shortfall(question, answer)
    return f", {short} short of {question.against}" if short else ""


def ask_luck(desk: Desk, first: int | None = None) -> None:
    """`first` is the position of the roll to offer first, where that is not the latest."""
    workspace, rules = desk.workspace, desk.rules
    options: list[Option] = []
    for index in sorted(workspace.burnable(), key=lambda index: index != first):
        question, answer = workspace.exchanges[index]
        roller = desk.scene.who(question.actor or 0)
        aiders = [who for who in desk.scene.fighters if who is not roller and rules.aids_with_luck(who)]
        for who in (roller, *aiders):
            whose = "" if who is roller else f"{roller.label}’s "
            label = (
                f"{who.label} (Luck {rules.luck(who)}): {whose}{question.label} {answer}".strip()
                + _short_by(question, answer)
            )
            options.append(Option(f"{index} {who.id}", label, rare=len(options) >= ANSWERS_SHOWN))
    if not options:
        raise Refusal("There is no roll that Luck could be burned on just now.")

    def burn(text: str, option: str) -> None:
        points = whole_number(text)
        if points is None:
            raise Refusal("Type how many points of Luck to burn.")
        index, by = map(int, option.split())
        workspace.burn(index, Burn(points, by))

    title = "Burn Luck" if len(options) > 1 else f"Burn Luck · {options[0].label}"
    desk.ask(
        Prompt(
            title, "Points of Luck", burn, "Burn", "How many points? They are gone for good.", options=options
        )
    )
