"""The systems, encoders and default domain that come with t2tlib, registered as a plug-in's would be.

Classes are given by name, so that none is imported, and torch with it, until it is needed.
"""

from t2tlib.domains.basketball.domain import Basketball
from t2tlib.plugins import built_in, register_domain, register_encoder, register_system

_FLAT = {"row": False, "column": False, "time": False, "row_encoder": False}
_ROWS_ONLY = {"column": False, "time": False}
_BEYOND_THE_PAPER = {
    "derived_records": True,
    "blind": True,
    "person_dropout": 1.0,
    "group_dropout": 1.0,
    "numeric_features": True,
    "rich_records": True,
    "tracking": True,
    "plan_loss": 0.3,
    "weight_decay": 0.05,
}
_READING_TIME = {
    "derived_past": False,
    "rows_before_time": True,
    "copy_from_history": True,
    "statements": 0.9,
    "news_loss": 0.3,
}
_FINE_TUNING = {
    "derived_records": False,
    "rich_records": False,
    "dropout": 0.0,
    "optimizer": "adam",
    "learning_rate": 0.001,
    "schedule": "linear",
    "epochs": 2,
    "finishing_epochs": 0,
    "precision": "auto",
    "beam": 1,
    "min_length": 0,
    "no_repeat": 0,
}
_BASELINE = ("search", "references", "input feeding")

with built_in():
    register_domain(Basketball())

    register_encoder("lstm", "t2tlib.model.baselines.hierarchical:LSTMEncoder")
    register_encoder("cnn", "t2tlib.model.baselines.hierarchical:CNNEncoder")
    register_encoder("mhsa", "t2tlib.model.baselines.hierarchical:MHSAEncoder")

    register_system("full")
    register_system("cc", _FLAT)
    register_system("template", model="t2tlib.generation.template:TemplateModel", features=())
    register_system("ncp", _FLAT, network="t2tlib.model.baselines.ncp:PlanningNetwork", features=_BASELINE)
    register_system(
        "opatt", _FLAT, network="t2tlib.model.baselines.opatt:OperationNetwork", features=_BASELINE
    )
    register_system("del", _FLAT, network="t2tlib.model.baselines.delayed:DelayedNetwork", features=_BASELINE)
    register_system("lstm", {**_ROWS_ONLY, "encoder": "lstm"})
    register_system("cnn", {**_ROWS_ONLY, "encoder": "cnn", "encoder_layers": 10})
    register_system("sa", _ROWS_ONLY)
    register_system("mhsa", {**_ROWS_ONLY, "encoder": "mhsa", "encoder_layers": 5})
    register_system(
        "plus",
        {**_BEYOND_THE_PAPER, **_READING_TIME, "supported_only": True},
        corpus="t2tlib.training.corpus:OneSourceCorpus",
        network="t2tlib.model.plus.network:PlusNetwork",
        features=("search", "length", "references", "tracking"),
    )
    register_system(
        "story",
        _BEYOND_THE_PAPER,
        schema="t2tlib.story.outline:story_schema",
        corpus="t2tlib.story.training:StoryCorpus",
        network="t2tlib.story.network:StoryNetwork",
        learner="t2tlib.story.training:StoryLearner",
        model="t2tlib.story.model:StoryModel",
        features=("search", "length", "tracking", "phrasebook"),
    )
    register_system(
        "hf:NAME",
        _FINE_TUNING,
        corpus="t2tlib.pretrained.fine_tuning:PromptCorpus",
        network="t2tlib.pretrained.fine_tuning:Adapted",
        learner="t2tlib.pretrained.fine_tuning:AdapterLearner",
        load="t2tlib.pretrained.model:load",
        features=("prompt",),
    )
