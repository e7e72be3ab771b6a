"""JupyterLab as `dragonwidgets lab` and Binder set it up. `visit` allows no other host."""

import tomllib

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.servers import Server, write_notebook
from tests.browser.views import LabView


@pytest.fixture(scope="module")
def course(chromium, tmp_path_factory, pytestconfig):
    folder, root = tmp_path_factory.mktemp("course"), pytestconfig.rootpath
    # An editable install has only a copy of the templates, as they were then.
    build = tomllib.loads((root / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    for source, target in build["targets"]["wheel"]["shared-data"].items():
        (folder / target).parent.mkdir(parents=True, exist_ok=True)
        (folder / target).symlink_to(root / source)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", str(folder / "share/jupyter"))
        server = Server(folder, "dragonwidgets", "lab", folder)
    with server:
        yield server


def test_the_index_starts_no_kernel_and_its_lessons_do(course, visit):
    # ipywidgets' manager throws this in every notebook that has no kernel.
    visit.expected.append(r"null \(reading 'kernel'\)")
    page = visit(f"{course.url}/?token=test")
    page.get_by_role("link", name="Write a bot").click()
    page.wait_for_function("jupyterapp.shell.currentWidget.title.label.startsWith('4')")
    LabView(page)
    sessions = page.request.get(f"{course.url}/api/sessions?token=test").json()
    assert [session["path"] for session in sessions] == ["4-write-a-bot.ipynb"]


@pytest.mark.parametrize("template", ["dragonwidgets", None])
def test_voila_sets_a_formula_with_no_cdn(course, visit, template):
    path = course.folder / f"{template}.ipynb"
    write_notebook(path, "ipywidgets.Label('$x^2$')", prelude="import ipywidgets\n")
    if not template:
        notebook = nbformat.read(path, as_version=4)
        del notebook.metadata["voila"]
        nbformat.write(notebook, path)
    page = visit(f"{course.url}/voila/render/{path.name}?token=test")
    expect(page.locator("mjx-container")).to_be_visible()
