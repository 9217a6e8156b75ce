"""Fine-tunes the network, from the last checkpoint if there is one."""

import random
import time
from pathlib import Path

import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from examples import Batch, Examples, Passage, by_length
from loss import count_zeros, total_loss
from network import LAYERS, Network

TOP_RATE = 3e-4
RATE_DECAY = 0.9
"""Each layer learns at this share of the rate of the one above."""
NEW_RATE = 1e-3
FEATURE_RATE = 3e-3
WARM_UP = 0.04
STEPS_BETWEEN_AVERAGES = 10
AVERAGED = 0.15
"""The weights are averaged over about this share of the steps."""
STEPS_BETWEEN_CHECKPOINTS = 100

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def rate_of(name: str) -> float:
    part, inner = name.split(".")[:2]
    if part == "layers":
        return TOP_RATE * RATE_DECAY ** (LAYERS - 1 - int(inner))
    rates = {"features": FEATURE_RATE, "token_norm": TOP_RATE * RATE_DECAY**LAYERS, "pooled": TOP_RATE}
    return rates.get(part, NEW_RATE)


def fit(network: Network, examples: Examples, epochs: int, pace: float, seed: int, checkpoint: Path) -> None:
    """Leaves the running average of the weights in `network`. Every learning rate is multiplied by `pace`."""
    chance = random.Random(seed)
    batches = [batch for _ in range(epochs) for batch in examples.epoch(chance)]
    groups = [
        {"params": [weight], "lr": pace * rate_of(name), "weight_decay": 0.05 if weight.dim() == 2 else 0.0}
        for name, weight in network.to(DEVICE).named_parameters()
        if weight.requires_grad
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / len(batches) / WARM_UP, 1 - 0.9 * step / len(batches))
    )
    memory = max(0, 1 - STEPS_BETWEEN_AVERAGES / (AVERAGED * len(batches)))
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(memory))
    parts = (network, optimizer, schedule, average)
    if checkpoint.exists():
        states = torch.load(checkpoint, map_location=DEVICE)
        for index, state in enumerate(states):
            parts[index].load_state_dict(state)

    start = time.monotonic()
    for step in range(schedule.last_epoch + 1, len(batches) + 1):
        torch.manual_seed(seed * len(batches) + step)
        batch = on_device(examples.batch(batches[step - 1]))
        with low_precision():
            loss = total_loss(network, network.train()(batch), batch, examples.acceptance_cutoff)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        if step % min(STEPS_BETWEEN_AVERAGES, len(batches)) == 0:
            average.update_parameters(network)
        if step % STEPS_BETWEEN_CHECKPOINTS == 0 or step == len(batches):
            unfinished = checkpoint.with_suffix(".part")
            torch.save([part.state_dict() for part in parts], unfinished)
            unfinished.replace(checkpoint)
        if step % (len(batches) // epochs) == 0:
            print(f"step {step} of {len(batches)}, {time.monotonic() - start:.0f} s: {measure(network, examples)}")
    network.load_state_dict(average.module.state_dict())


def on_device(batch: Batch) -> Batch:
    return {name: tensor.to(DEVICE) for name, tensor in batch.items()}


def low_precision() -> torch.autocast:
    """Products in bfloat16, which are four times as fast where the hardware has them and far slower elsewhere."""
    if DEVICE.type == "cuda":
        return torch.autocast("cuda", torch.bfloat16, enabled=torch.cuda.is_bf16_supported(including_emulation=False))
    return torch.autocast("cpu", torch.bfloat16, enabled=bool(torch.cpu.get_capabilities().get("avx512_bf16")))


@torch.no_grad()
def measure(network: Network, examples: Examples) -> str:
    def count(passages: list[Passage]) -> list[float]:
        batches = (on_device(examples.batch(some)) for some in by_length(passages, random.Random(0)))
        with low_precision():
            counts = [count_zeros(network.eval()(batch), batch).cpu() for batch in batches]
        return sum(counts, torch.zeros(4)).tolist()

    right, given, annotated, loss = count(examples.held_out)
    labelled_right, _, labelled, labelled_loss = count(examples.held_out_labelled)
    return (
        f"held-out loss {loss:.0f}, F on omitted arguments {200 * right / max(given + annotated, 1):.1f}; "
        f"in labelled text, loss {labelled_loss:.0f}, recall {100 * labelled_right / max(labelled, 1):.1f}"
    )
