"""Which data a hand-in means to read, and why it may not have."""

import pytest

from dragonwidgets.arena.hand_ins.data.unread import Usage, unread_data
from dragonwidgets.arena.hand_ins.reading.download import read_hand_ins
from tests.arena.cohort import BOT, notebook, written, zipped


def notes_of(folder, files, opened=(), made=()):
    """Of the first student, as if their run had opened only those files."""
    with read_hand_ins(written(folder, files | {"z/bot.py": BOT})) as hand_ins:
        return unread_data(hand_ins.students[0], Usage(set(opened), set(made)))


def script(code, *data, at="bot.py"):
    return {f"a/{at}": f"{BOT}{code}\n"} | {f"a/{name}": "1" for name in data}


CAUSES = [
    (script(r"load('models\\q.pkl')", "models/q.pkl"), "models/q.pkl", "backslash"),
    (script(r"load('models\table.pkl')", "models/table.pkl"), "models/table.pkl", "backslash"),
    (script("load('Q.pkl')", "q.pkl"), "q.pkl", "capital letters"),
    (script("load('Models/q.pkl')", "models/q.pkl"), "models/q.pkl", "capital letters"),
    (script("load('data/q.pkl')", "data/q.pkl", at="src/bot.py"), "data/q.pkl", "../data/q.pkl"),
    (script("load('project/q.pkl')", "q.pkl"), "q.pkl", "starts in the folder of bot.py"),
    (script("P = '/content/drive/q.pkl'", "q.pkl"), "q.pkl", "another computer"),
    (script(r"load(r'C:\work\q.pkl')", "q.pkl"), "q.pkl", "another computer"),
    (script("if __name__ == '__main__':\n    load('q.pkl')", "q.pkl"), "q.pkl", "__main__"),
    (script("load(HERE / 'q.pkl')", "data/q.pkl"), "data/q.pkl", "another folder"),
    (script("load('q.pkl')", "q (1).pkl"), "q (1).pkl", "another name"),
    (script("load('q.json')", "q.json.txt"), "q.json.txt", "another name"),
    (script("load('q.pkl')", "final.pkl"), "final.pkl", "another name"),
    (script("load(f'/content/q_{n}.npy')", "q_2.npy"), "q_2.npy", "another computer"),
    (script("load(name + '.npy')", "q.npy"), "q.npy", "not have been reached"),
    (script("PPO.load('/content/model')", "model.dat"), "model.dat", "another computer"),
    (script("listdir('Models')", "models/a.npz"), "models/a.npz", "capital letters"),
    (script("load(os.path.join('Models', 'q.npz'))", "models/q.npz"), "models/q.npz", "capital"),
    (script("load(Path.home() / 'Desktop' / 'q.npz')", "q.npz"), "q.npz", "~/Desktop/q.npz"),
    (script("load_saved('/content/q.pkl')", "q.pkl"), "q.pkl", "another computer"),
    (script("listdir('/content/drive/ur')", "q.pkl"), "q.pkl", "another computer"),
    (script(r"glob('models\\*')", "models/q.pkl"), "models/q.pkl", "backslash"),
    (script("N = 'q'\nload(f'/content/{N}.{EXT}')", "q.pkl"), "q.pkl", "another computer"),
    (script("load('q.pkl')", "q.pickle"), "q.pickle", "another name"),
    (
        script("def load(path): pass", "q.pkl") | {"a/main.py": "import bot\nbot.load('q.pkl')"},
        *("q.pkl", "only by main.py"),
    ),
    (script("load('q.pkl')") | {"a/w.zip": zipped({"q.pkl": ""})}, "q.pkl", "inside w.zip"),
    (
        script("from lib import table", "q.pkl") | {"a/lib/table.py": "load('Q.PKL')"},
        *("q.pkl", "capital letters"),
    ),
    (
        {"a/hw.ipynb": notebook(BOT, "# skip\n!ls\n%time load('q.pkl')"), "a/q.pkl": ""},
        *("q.pkl", "skip-execution"),
    ),
    ({"a.py": f"{BOT}load('q.pkl')", "q.pkl": ""}, "q.pkl", "lies loose"),
    (
        {
            "T_a_attempt_2026-03-01-10-00-00_q.pkl": "",
            "T_a_attempt_2026-03-02-10-00-00_bot.py": f"{BOT}load('q.pkl')",
        },
        *("q.pkl", "earlier attempt"),
    ),
]


@pytest.mark.parametrize(("files", "file", "cause"), CAUSES)
def test_the_note_names_the_file_and_the_likely_cause(tmp_path, files, file, cause):
    ((words, check),) = notes_of(tmp_path, files)
    assert (check, words.startswith(f"{file} was never read"), cause in words) == (True,) * 3, words
    assert not any(note.check for note in notes_of(tmp_path, files, opened=[file]))


@pytest.mark.parametrize(
    "files",
    [
        script("", "q.pkl", "results.csv", "report.pdf"),
        script("open('plot.png'); open('report.pdf')", "plot.png", "report.pdf"),
        script("'''It made q.pkl'''\n'q.pkl'\n# load('q.pkl')\nprint('q.pkl')", "q.pkl"),
        script("np.save('q.npy', q); df.to_csv('log.csv')", "q.npy", "log.csv"),
        script("OUT = 'q.pkl'\npickle.dump(q, open(OUT, mode='wb'))", "q.pkl"),
        script("def train(to='q.pkl'):\n    Path(to).write_text('')", "q.pkl"),
        script("logging.basicConfig(filename='train.txt')", "train.txt"),
        script("scores = {'results': 1, f'{x}': 2}", "results.csv"),
        script("", "games.csv") | {"a/analyse.py": "read_csv('games.csv')"},
    ],
)
def test_what_merely_lies_beside_it_is_no_reason(tmp_path, files):
    assert notes_of(tmp_path, files) == []


def test_one_of_several_tables_is_enough_and_a_missing_one_is_only_mentioned(tmp_path):
    files = script("load(f'q_{n}.npy'); exists('more.json')", "q_2.npy", "q_7.npy")
    expected = [("Its code asks for more.json, which it does not have.", False)]
    assert notes_of(tmp_path, files, opened=["q_2.npy"]) == expected


def test_a_spare_table_and_a_zip_that_it_opened_are_no_reason(tmp_path):
    files = script("load('best.json') or load('last.json')", "best.json", "last.json")
    assert notes_of(tmp_path / "1", files, opened=["best.json"]) == []
    files = script("ZipFile('w.zip').read('q.pkl')") | {"a/w.zip": zipped({"q.pkl": ""})}
    assert notes_of(tmp_path / "2", files, opened=["w.zip"]) == []


def test_a_path_in_its_settings_a_file_that_it_made_and_a_module_count_too(tmp_path):
    files = script("load('config.json'); connect('Q.db')\nimport Table", "q.db", "q.pkl")
    files |= {"a/config.json": '{"table": "/content/q.pkl"}', "a/table.py": ""}
    notes = notes_of(tmp_path, files, opened=["config.json"], made=["Q.db"])
    assert sorted(note.words.split()[0] for note in notes) == ["q.db", "q.pkl", "table.py"]
