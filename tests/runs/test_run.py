"""Whatever stops a training, and whatever is found in its folder, nothing that was saved is lost."""

import dataclasses
import errno
import itertools
import json
import shutil
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file
from samples import small_config, small_splits, with_rows

from t2tlib import InputError, Run, Splits, load_model, train
from t2tlib.runs.locking import sole_writer
from t2tlib.training import train as loop
from t2tlib.training.learner import Learner

GAMES = small_splits()
SPLITS = Splits(GAMES.train[:6], GAMES.valid[:2])
BRIEF = {"epochs": 2, "batch_size": 3, "save_every": 1, "layers": 1, "dropout": 0.3, "average": 0.5}


def fit(folder, resume=True, splits=SPLITS, **settings):
    config = small_config(**BRIEF | settings)
    return train(splits, folder, config, resume=resume, device="cpu", progress=False)


def contents(run):
    return {file.name: file.read_bytes() for file in run.folder.iterdir()}


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    return fit(tmp_path_factory.mktemp("unbroken"))


@pytest.fixture
def finished(unbroken, tmp_path):
    return Run(shutil.copytree(unbroken, tmp_path / "finished"))


@pytest.fixture
def paused(tmp_path):
    return fit(tmp_path / "paused", max_steps=2)


def test_a_full_disk_at_any_write_loses_nothing(unbroken, tmp_path, monkeypatch):
    """Between two writes the folder does not change, so this also visits every state that a kill leaves."""
    write, failed = Path.write_bytes, set()
    for fatal in itertools.count():
        run, writes, before = Run(tmp_path / str(fatal)), itertools.count(), {}

        def fill_up(path, content, run=run, writes=writes, before=before, fatal=fatal):
            if next(writes) < fatal:
                return write(path, content)
            before.update(contents(run))
            failed.add(path.name.split(".")[1])
            write(path, content[:10])
            raise OSError(errno.ENOSPC, "No space left on device")

        with monkeypatch.context() as patch:
            patch.setattr(Path, "write_bytes", fill_up)
            try:
                fit(run)
                break
            except InputError as error:
                assert "cannot be written (No space left on device)" in str(error)
        assert contents(run) == before
        fit(run)
        assert run.weights_file.read_bytes() == unbroken.weights_file.read_bytes()
        assert [entry["valid_loss"] for entry in run.log()] == [e["valid_loss"] for e in unbroken.log()]
        assert contents(run).keys() == contents(unbroken).keys()
    assert failed == {"run", "vocabulary", "inventory", "checkpoint", "model", "log"}


def test_the_best_weights_are_the_average_and_the_checkpoint_is_not(unbroken):
    best, checkpoint = load_file(unbroken.weights_file), load_file(unbroken.checkpoint_file)
    name, _ = next(load_model(unbroken).network.named_parameters())
    assert torch.equal(best[name], checkpoint["optimizer/0/average"])
    assert not torch.equal(best[name], checkpoint[f"model/{name}"])


def test_a_finished_run_is_resumed_without_tensorising_the_games(finished, paused, monkeypatch):
    monkeypatch.setattr(loop, "Corpus", None)
    before = contents(finished)
    assert contents(fit(finished)) == before
    assert fit(finished, beam=2).config().beam == 2
    assert finished.manifest()["data"]["training_games"] == 6
    assert fit(paused, max_steps=2).progress().step == 2


def test_weights_that_break_under_a_finite_loss_are_never_saved(tmp_path, monkeypatch):
    take = Learner.take

    def overflow(learner, step, prepared):
        loss = take(learner, step, prepared)
        if step.number == 1:
            next(learner.network.parameters()).data[0] = torch.inf
        return loss

    monkeypatch.setattr(Learner, "take", overflow)
    with pytest.raises(InputError, match=r"infinite or nan at step 2; .* kept, up to step 1"):
        fit(tmp_path, batch_size=2)
    with pytest.warns(UserWarning, match="weights of its checkpoint, from step 1"):
        model = load_model(tmp_path)
    assert all(weight.isfinite().all() for weight in model.network.parameters())


@pytest.mark.parametrize("name", ["model.safetensors", "checkpoint.safetensors"])
def test_one_changed_bit_is_refused_by_name_and_nothing_is_rewritten(paused, name):
    raw = bytearray((paused.folder / name).read_bytes())
    raw[-500] ^= 1
    (paused.folder / name).write_bytes(raw)
    before = contents(paused)
    with pytest.raises(InputError, match=f"{name}: is damaged"):
        fit(paused)
    assert contents(paused) == before


def test_a_resume_never_replaces_the_vocabulary_that_the_weights_belong_to(paused):
    stored = json.loads(paused.vocabulary_file.read_text())
    stored["words"][5:7] = stored["words"][6:4:-1]
    paused.vocabulary_file.write_text(json.dumps(stored))
    before = contents(paused)
    with pytest.raises(InputError, match=r"another vocabulary than vocabulary.json holds \(words\)"):
        fit(paused)
    assert contents(paused) == before


def test_a_folder_that_lost_its_manifest_is_not_taken_for_an_empty_one(finished, unbroken):
    finished.manifest_file.unlink()
    before = contents(finished)
    for write in (fit, unbroken.export):
        with pytest.raises(InputError, match=r"holds model.safetensors, checkpoint.* but no run.json"):
            write(finished)
    assert contents(finished) == before


def test_another_programs_unfinished_file_is_left_alone(finished):
    foreign = finished.folder / ".scores.csv.0a1b2c3d.partial"
    foreign.touch()
    fit(finished)
    assert foreign.exists()


def test_a_second_demo_in_one_folder_is_refused_before_it_writes(t2t, tmp_path):
    with sole_writer(tmp_path / ".demo.lock", "demo"):
        status, _, message = t2t("demo", "--out", tmp_path)
    assert (status, message) == (2, f"t2t: {tmp_path}: another demo is writing to this folder\n")
    assert not list(tmp_path.glob("*.ipynb"))


def other_points(game):
    table = game.tables[0]
    row = dataclasses.replace(table.rows[0], values=(*table.rows[0].values[:-1], "77"))
    changed = dataclasses.replace(table, rows=(row, *table.rows[1:]))
    return dataclasses.replace(game, tables=(changed, *game.tables[1:]))


FIRST, *REST = SPLITS.train
LABEL = f"{FIRST.title}, {FIRST.date}"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"train": REST}, f"train has lost 1 game ({LABEL})"),
        ({"history": SPLITS.train[:2]}, f"history has gained 2 games (first {LABEL})"),
        ({"train": [*REST, FIRST]}, "train is in another order"),
        ({"train": [dataclasses.replace(FIRST, summary=("No", ".")), *REST]}, f"({LABEL}: its summary)"),
        ({"train": [other_points(FIRST), *REST]}, f"({LABEL}: the row of {FIRST.rows[0].entity})"),
        ({"train": [with_rows(FIRST, [0], [0]), *REST]}, f"({LABEL}: it had 5 rows and has 4)"),
    ],
)
def test_resuming_on_other_games_says_what_differs(finished, change, said):
    with pytest.raises(InputError) as refusal:
        fit(finished, splits=dataclasses.replace(SPLITS, **change))
    assert str(refusal.value).endswith(said)


def test_a_run_without_checksums_or_an_inventory_still_resumes(paused, unbroken):
    """As the first release wrote it."""
    for file in (paused.weights_file, paused.checkpoint_file):
        raw = file.read_bytes()
        size = int.from_bytes(raw[:8], "little")
        header = json.loads(raw[8 : 8 + size])
        del header["__metadata__"]["crc32"]
        encoded = json.dumps(header, separators=(",", ":")).encode().ljust(size)
        file.write_bytes(raw[:8] + encoded + raw[8 + size :])
    paused.inventory_file.unlink()
    with pytest.raises(InputError, match=r"the games differ from those it was started on$"):
        fit(paused, splits=Splits(REST, SPLITS.valid))
    assert fit(paused).weights_file.read_bytes() == unbroken.weights_file.read_bytes()
