# Calls the function `check` of a DMOJ checker, and ends as a testlib checker does.
# Arguments: the case's points, the command that would run the module, INPUT OUTPUT ANSWER [ARGS as JSON].
import json
import os
import runpy
import sys
import types


class CheckerResult:
    def __init__(self, passed, points, feedback=None, extended_feedback=None):
        self.passed, self.points = passed, points
        self.feedback, self.extended_feedback = feedback, extended_feedback


def offer(name, **members):
    sys.modules[name] = types.ModuleType(name)
    vars(sys.modules[name]).update(members)


def contents(path):
    with open(path, "rb") as file:
        return file.read()


offer("dmoj")
offer("dmoj.result", CheckerResult=CheckerResult)
offer("dmoj.utils")
offer(
    "dmoj.utils.unicode",
    utf8text=lambda text, errors="strict": text.decode("utf-8", errors) if isinstance(text, bytes) else text,
    utf8bytes=lambda text: text.encode() if isinstance(text, str) else text,
)

words = sys.argv[1:]
own = json.loads(words.pop()) if words[-1].startswith("{") else {}
module, given, output, answer = words[-4:]
sys.path[0] = os.path.dirname(module)
check = runpy.run_path(module)["check"]
try:
    result = check(contents(output), contents(answer), judge_input=contents(given), point_value=float(words[0]), **own)
except UnicodeDecodeError:
    result = CheckerResult(False, 0, "the output is not UTF-8")

if not isinstance(result, CheckerResult):
    sys.exit(0 if result else 1)
reason = " ".join(str(result.feedback or result.extended_feedback or "").split())
print(f"points {result.points} {reason}" if result.passed else reason, file=sys.stderr)
sys.exit(7 if result.passed else 1)
