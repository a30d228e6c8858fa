"""Compares `parlour.rewards` with reasoning-gym's Countdown, and fails where they disagree."""

import random
import re
import sys

import reasoning_gym

import parlour

TASKS = 1000


def spoilt(answer: str, dice: random.Random) -> str:
    """The answer with one sign changed, which may leave it right."""
    sign = dice.choice(list(re.finditer(r"(?<=[\d) ])[-+*/]", answer)))
    return answer[: sign.start()] + dice.choice("+-*/".replace(sign[0], "")) + answer[sign.end() :]


def main() -> None:
    tasks = reasoning_gym.create_dataset("countdown", size=TASKS, seed=1)
    dice = random.Random(1)
    for task in tasks:
        about = task["metadata"]
        ours = parlour.solve_hand(about["numbers"], target=about["target"], rules="countdown-task")
        rights = [task["answer"], ours.expression]
        for answer in [*rights, spoilt(task["answer"], dice)]:
            [paid] = parlour.rewards.trl_reward([f"<answer>{answer}</answer>"], metadata=[about])
            scored = tasks.score_answer(answer, task)
            if (paid == 1) != (scored == 1) or (answer in rights and paid != 1):
                sys.exit(f"{answer} for {about}: we pay {paid}, and reasoning-gym {scored}")
    print(
        f"We accept all {TASKS} of its answers, it accepts all {TASKS} of ours, and we agree on "
        f"{TASKS} with a sign changed"
    )


if __name__ == "__main__":
    main()
