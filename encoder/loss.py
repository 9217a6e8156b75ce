"""The loss, which is the default model's with links between all phrases beside it."""

import torch
from torch import Tensor
from torch.nn import functional

from examples import Batch
from network import CASES, LINKS, MASKED, ROLES, Network, Scores

DIRECT, SENTENCE = 1, 2
"""Two values of `reaches`."""


def bits(numbers: Tensor, count: int) -> Tensor:
    return (numbers[..., None] >> torch.arange(count, device=numbers.device) & 1).bool()


def marginal(scores: Tensor, is_rival: Tensor, is_right: Tensor) -> Tensor:
    """Minus the log of the right rows' total probability, summed wherever one is right."""
    logs = torch.where(is_rival, scores, MASKED).log_softmax(2)
    is_right = is_right & is_rival
    return -(torch.where(is_right, logs, MASKED).logsumexp(2) * is_right.any(2)).sum()


def total_loss(network: Network, scores: Scores, batch: Batch, acceptance_cutoff: float) -> Tensor:
    reaches, is_candidate = batch["reaches"], batch["reaches"] > 0
    accepted, annotated, certain = (bits(batch["targets"][..., kind], ROLES) for kind in range(3))

    def of_cases(case_scores: Tensor) -> Tensor:
        """Any right mention will do, but the annotated one is preferred. A teacher's probabilities are copied."""
        rights = (accepted[..., :CASES], annotated[..., :CASES])
        any_right, named = (marginal(case_scores[..., :CASES], is_candidate, right) for right in rights)
        logs = torch.where(is_candidate, case_scores[..., :CASES], MASKED).log_softmax(2)
        return 0.7 * any_right + 0.3 * named - (batch["taught"] * logs).sum()

    is_gap = ~(accepted[..., :1] & (reaches == DIRECT)).any(2, keepdim=True)
    in_sentence = marginal(scores.second[..., :1], (reaches == SENTENCE) & is_gap, accepted[..., :1])
    other_roles = marginal(scores.first[..., CASES:], is_candidate, accepted[..., CASES:])
    # Rows that stand no chance are many, and are never asked whether they are right.
    has_chance = torch.where(is_candidate, scores.second[..., :CASES], MASKED).softmax(2) > acceptance_cutoff
    is_asked = has_chance & is_candidate & certain[..., :CASES]
    acceptance = functional.binary_cross_entropy_with_logits(
        scores.second[..., CASES:], accepted[..., :CASES].float(), is_asked.float(), reduction="sum"
    )
    is_row = (batch["row_features"][..., :1] > 0)[:, None]
    links = marginal(network.score_links(scores.rows), is_row, bits(batch["links"], LINKS))
    lesser = 0.5 * of_cases(scores.first) + 0.3 * in_sentence + 0.4 * other_roles + 0.15 * acceptance + 0.3 * links
    return of_cases(scores.second) + lesser


def count_zeros(scores: Scores, batch: Batch) -> Tensor:
    """A rough count of omitted arguments to watch training by: right, given, annotated, and the loss on the cases."""
    reaches, is_candidate = batch["reaches"], batch["reaches"] > 0
    accepted, annotated = (bits(batch["targets"][..., kind], CASES) for kind in range(2))
    is_omitted = reaches > DIRECT
    is_omitted[:, :, 0] = False
    case_scores = torch.where(is_candidate, scores.second[..., :CASES], MASKED)
    case_scores[:, :, 0] -= 1
    is_chosen = (case_scores == case_scores.amax(2, keepdim=True)) & is_candidate
    is_zero, is_right = (annotated & is_omitted).any(2), (is_chosen & accepted).any(2)
    is_given = torch.where(is_right, is_zero, (is_chosen & is_omitted).any(2))
    loss = marginal(scores.second[..., :CASES], is_candidate, accepted)
    return torch.stack([(is_right & is_zero).sum(), is_given.sum(), is_zero.sum(), loss])
