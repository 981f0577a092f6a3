"""How training went."""

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from t2tlib.errors import InputError
from t2tlib.runs.run import Run
from t2tlib.widgets.theme import themed_figure


def loss_curves(run: Run) -> Figure:
    """The training and validation loss per epoch. The marked epoch's weights are the ones kept."""
    log = pd.DataFrame(run.log())
    if log.empty:
        raise InputError(f"{run.folder}: has no losses to draw; the template system does not train")
    log = log.drop_duplicates("epoch", keep="last").set_index("epoch")
    losses = log[["train_loss", "valid_loss"]].set_axis(
        ["training (mean over the epoch)", "validation"], axis=1
    )
    best = log.index[int(log["valid_loss"].argmin())]
    with themed_figure(6.5, 3.4) as figure:
        axes = sns.lineplot(losses, markers=True, ax=figure.subplots())
        axes.annotate(
            f"kept: {log['valid_loss'].min():.3f}",
            (best, log["valid_loss"].min()),
            xytext=(0, 22),
            textcoords="offset points",
            ha="right",
            arrowprops={"arrowstyle": "-", "color": "grey"},
        )
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        simulated = " (simulated league)" if run.manifest()["data"].get("simulated") else ""
        axes.set(xlabel="epoch", ylabel="loss per word (nats)", title=f"Loss{simulated}", ylim=(0, None))
        axes.legend(frameon=False)
    return figure
