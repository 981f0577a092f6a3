"""Data-parallel training under torchrun: each process takes its share of every batch.

Any number of processes takes the same steps as one, up to rounding and dropout.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

import torch
import torch.distributed as distributed
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel

_Item = TypeVar("_Item")


class _NextLoss(nn.Module):
    """DistributedDataParallel must see each loss as the result of a `forward`."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, losses: Iterator[Tensor]) -> Tensor | None:
        loss = next(losses, None)
        # A process without games must still take part in the backward pass.
        return None if loss is None else loss + 0 * next(self.parameters()).sum()


@dataclass(frozen=True)
class Processes:
    device: torch.device
    rank: int = 0
    size: int = 1

    @property
    def leads(self) -> bool:
        """Only the first process writes files and shows progress."""
        return self.rank == 0

    def share(self, items: Sequence[_Item]) -> Sequence[_Item]:
        return items[self.rank :: self.size]

    def total(self, value: Tensor) -> Tensor:
        """The sum of `value` over the processes."""
        if self.size > 1:
            distributed.all_reduce(value)
        return value

    def agree(self, answer: bool) -> bool:
        """Whether any process says yes."""
        return answer if self.size == 1 else bool(self.total(torch.tensor(int(answer), device=self.device)))

    def synchronised(self, network: nn.Module) -> Callable[[Iterator[Tensor]], Iterator[Tensor]]:
        """What passes the network's losses on, such that `backward` averages the processes' gradients."""
        if self.size == 1:
            return iter
        shared = DistributedDataParallel(
            _NextLoss(network), broadcast_buffers=False, find_unused_parameters=True
        )
        return lambda losses: iter(lambda: shared(losses), None)

    def wait(self) -> None:
        if self.size > 1:
            distributed.barrier()


@contextmanager
def join_processes(device: torch.device) -> Iterator[Processes]:
    """The processes that torchrun started, each on its own GPU if `device` is one; else this one alone."""
    if int(os.environ.get("WORLD_SIZE", 1)) == 1 or "RANK" not in os.environ:
        yield Processes(device)
        return
    if device.type == "cuda":
        device = torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)))
        torch.cuda.set_device(device)
    ours = not distributed.is_initialized()
    if ours:
        distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
    try:
        yield Processes(device, distributed.get_rank(), distributed.get_world_size())
    finally:
        if ours:
            distributed.destroy_process_group()
