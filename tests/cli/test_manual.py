import re
import shlex

from tests.manual.pages import PAGES


def test_the_examples_print_what_the_manual_shows(holecard):
    blocks = re.findall(r"```console\n(.*?)```", "\n".join(PAGES.values()), re.DOTALL)
    examples = [example for block in blocks for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]]
    assert examples
    for example in examples:
        line, shown = example.split("\n", 1)
        piped, _, command = line.rpartition(" | ")
        typed = shlex.split(piped)[1].replace("\\n", "\n") if piped else ""
        result = holecard(*shlex.split(command)[1:], stdin=typed)
        assert result.code == 0, line
        assert re.fullmatch(".*".join(map(re.escape, shown.split("…"))), result.out, re.DOTALL), result.out
