import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.output_widget import OutputWidget

from dragonwidgets.lessons.exercises import EXERCISES

ROOT = Path(__file__).parents[1]
# What each lesson gives its exercises to start from. The other answers are bare numbers.
STARTERS = {
    "2.3": "{}",
    "4.1": "my_bot",
    "5.2": "policy(learnt)",
    "6.3": "searcher(1)",
    "7.2": "pond",
}


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_runs_and_is_stored_without_outputs(path, tmp_path, monkeypatch):
    # Voilà sends what an Output catches back to the kernel, and can then miss the cell's end.
    caught = []
    monkeypatch.setattr(OutputWidget, "sync_state", lambda widget: caught.append(widget.outputs))
    notebook = nbformat.read(path, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    # Each folded solution runs too, after its lesson, and must pass that exercise's check.
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    solutions = dict(re.findall(r"\*\*(\d\.\d)\*\*.*?```python\n(.*?)```", prose, re.DOTALL))
    assert list(solutions) == [number for number in EXERCISES if number[0] == path.name[0]]
    for number, solution in solutions.items():
        assert any(f'dw.check("{number}", answer)' in cell.source for cell in notebook.cells)
        check = f"verdict = dw.check({number!r}, answer)\nassert verdict, verdict"
        if number in STARTERS:
            check += f"\nassert not dw.check({number!r}, {STARTERS[number]})"
        else:
            check += "\nassert hasattr(answer, '__float__')"
        notebook.cells.append(nbformat.v4.new_code_cell(solution + check))
    shutil.copy(path.with_name("sample-rolls.csv"), tmp_path)
    resources = {"metadata": {"path": str(tmp_path)}}
    NotebookClient(notebook, timeout=300, resources=resources).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    assert not caught


def test_binder_would_install_the_project_on_a_new_enough_python(tmp_path):
    shutil.copytree(ROOT / "binder", tmp_path / "binder")
    command = [sys.executable, "-m", "repo2docker", "--no-build"]
    command += ["--user-id", "1000", "--user-name", "jovyan", str(tmp_path)]
    built = subprocess.run(command, text=True, capture_output=True, check=True)
    assert "python=3.12" in built.stderr
    assert built.stdout.index("src/ ${REPO_DIR}") < built.stdout.index(
        '-r "binder/requirements.txt"'
    )
