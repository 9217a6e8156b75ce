"""The network. Its lower layers read tokens, and its upper layers base phrases, of which there are far fewer.

`src/anaphora/large/encoder` runs the same network in Rust.
Shapes are written with B passages, T tokens, N rows (nothing, the four exophors, then the phrases) and S predicates.
"""

from typing import NamedTuple, TypeVar, cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from examples import Batch

WIDTH = 384
HEADS = 12
LAYERS = 12
TOKEN_LAYERS = 8
POSITIONS = 512
FEATURE_WIDTH = 96
VECTOR_WIDTH = 128
PAIR_WIDTH = 256
LINK_WIDTH = 64
RELATIONS = 24
CASES = 4
ROLES = 12
LINKS = 4
NEIGHBOURS = 4
UNKNOWN_PIECE = 3
MASKED = -1e4
BIAS_SCALE = 8
"""Lets a bias of attention learn as fast as the weights that it competes with."""

Module = TypeVar("Module", bound=nn.Linear | nn.Embedding)


class Scores(NamedTuple):
    first: Tensor
    """[B, S, N, ROLES], from the first pass."""
    second: Tensor
    """[B, S, N, 2 * CASES]: a score for each case, then the log-odds that the pair is right in it."""
    rows: Tensor
    """[B, N, WIDTH]"""


def at_zero(module: Module) -> Module:
    """A new part begins by adding nothing to what was pretrained."""
    nn.init.zeros_(module.weight)
    if isinstance(module, nn.Linear):
        nn.init.zeros_(module.bias)
    return module


def one_hot(numbers: Tensor, count: int) -> Tensor:
    return (numbers[..., None] == torch.arange(count, device=numbers.device)).float()


def split_heads(values: Tensor, heads: int) -> Tensor:
    return values.unflatten(-1, (heads, -1)).transpose(1, 2)


def take_rows(values: Tensor, rows: Tensor) -> Tensor:
    """values[b, rows[b]] for each passage."""
    starts = torch.arange(rows.shape[0], device=rows.device)[:, None] * values.shape[1]
    return values.flatten(0, 1).index_select(0, (rows + starts).flatten()).unflatten(0, rows.shape)


def between(relations: Tensor, rows: Tensor) -> Tensor:
    """The relation of each two of `rows`."""
    return take_rows(take_rows(relations, rows).transpose(1, 2), rows).transpose(1, 2)


class Dropout(nn.Dropout):
    """Draws eight choices with each random number, which saves a tenth of the time of training on a processor."""

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        draws = torch.empty(values.numel() // 8, dtype=torch.int64, device=values.device).random_(-(2**63), None)
        is_kept = draws.view(torch.uint8).view(values.shape).to(values.dtype).ge_(round(256 * self.p))
        return values * is_kept.mul_(1 / (1 - self.p))


class RelationBias(nn.Embedding):
    """What each head adds to its attention, for each relation in the tree."""

    def bias(self, relations: Tensor, is_present: Tensor) -> Tensor:
        biases = functional.embedding(relations, BIAS_SCALE * self.weight).permute(0, 3, 1, 2).contiguous()
        return biases + torch.where(is_present, 0.0, MASKED)[:, None, None]


class Layer(nn.Module):
    """One of BERT's."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.query, self.key, self.value, self.merge = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.widen, self.narrow = nn.Linear(WIDTH, hidden), nn.Linear(hidden, WIDTH)
        self.attention_norm, self.output_norm = nn.LayerNorm(WIDTH, 1e-12), nn.LayerNorm(WIDTH, 1e-12)
        self.dropout = Dropout(0.1)

    def forward(self, states: Tensor, bias: Tensor) -> Tensor:
        query, key, value = (split_heads(part(states), HEADS) for part in (self.query, self.key, self.value))
        scores = (query * (WIDTH / HEADS) ** -0.5) @ key.transpose(2, 3)
        heard = (scores + bias.to(scores.dtype)).softmax(-1) @ value
        states = self.attention_norm(states + self.dropout(self.merge(heard.transpose(1, 2).flatten(2))).float())
        return self.output_norm(states + self.dropout(self.narrow(functional.gelu(self.widen(states)))).float())


class PairScorer(nn.Module):
    """A hidden layer for each predicate and row."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.predicate, self.candidate = nn.Linear(WIDTH, 2 * PAIR_WIDTH), nn.Linear(WIDTH, 2 * PAIR_WIDTH)
        self.pair, self.output = nn.Linear(inputs, PAIR_WIDTH), nn.Linear(PAIR_WIDTH, outputs)
        self.dropout = Dropout(0.2)

    def forward(self, rows: Tensor, sites: Tensor, pairs: Tensor) -> Tensor:
        own, own_factor = self.predicate(self.dropout(take_rows(rows, sites)))[:, :, None].split(PAIR_WIDTH, -1)
        other, other_factor = self.candidate(self.dropout(rows))[:, None].split(PAIR_WIDTH, -1)
        return self.output((self.pair(pairs) + own + other + own_factor * other_factor).relu()).float()


class Network(nn.Module):
    def __init__(self, pieces: int, features: int, hidden: int) -> None:
        super().__init__()
        self.pieces = nn.Embedding(pieces, WIDTH).requires_grad_(False)
        self.positions = nn.Embedding(POSITIONS, WIDTH).requires_grad_(False)
        self.features = nn.Embedding(features + 1, FEATURE_WIDTH, padding_idx=0)
        nn.init.normal_(self.features.weight[1:], std=0.03)
        self.token_features = at_zero(nn.Linear(FEATURE_WIDTH, WIDTH))
        self.token_norm = nn.LayerNorm(WIDTH, 1e-12)
        self.layers = nn.ModuleList(Layer(hidden) for _ in range(LAYERS))
        self.token_bias = at_zero(RelationBias(RELATIONS, HEADS))
        self.row_biases = nn.ModuleList(at_zero(RelationBias(RELATIONS, HEADS)) for _ in range(TOKEN_LAYERS, LAYERS))
        self.pooled = at_zero(nn.Linear(3 * WIDTH, WIDTH))
        self.row_features = nn.Linear(FEATURE_WIDTH, WIDTH)
        self.vectors = at_zero(nn.Linear(VECTOR_WIDTH, WIDTH))
        self.first = PairScorer(FEATURE_WIDTH, ROLES)
        self.answer = nn.Linear(WIDTH, FEATURE_WIDTH)
        self.answers = at_zero(nn.Linear(2 * CASES * FEATURE_WIDTH, WIDTH))
        self.neighbours = nn.Linear(WIDTH, 2 * NEIGHBOURS * 32)
        self.neighbour_bias = at_zero(RelationBias(RELATIONS, NEIGHBOURS))
        self.second = PairScorer(FEATURE_WIDTH + (NEIGHBOURS + 1) * CASES, 2 * CASES)
        self.links = nn.Linear(WIDTH, 2 * LINKS * LINK_WIDTH)
        self.fixed_layers = 0
        self.dropout = Dropout(0.1)

    def forward(self, batch: Batch) -> Scores:
        relations, sites = batch["relations"], batch["sites"]
        is_row, is_candidate = batch["row_features"][..., 0] > 0, batch["reaches"] > 0
        rows = self.pool(self.read_tokens(batch), batch)
        biases = [cast(RelationBias, table).bias(relations, is_row) for table in self.row_biases]
        for layer, bias in zip(self.layers[TOKEN_LAYERS:-1], biases, strict=False):
            rows = layer(rows, bias)
        pairs = self.embed(batch["pair_features"])
        first = self.first(rows, sites, pairs)

        # The second pass knows what the first made of this predicate and of its neighbours.
        chances = (torch.where(is_candidate, first[..., :CASES], MASKED).softmax(2) * is_candidate).detach()
        rows = self.layers[-1](rows + self.dropout(self.tell_answers(rows, sites, chances)), biases[-1])
        heard = self.hear_neighbours(rows, batch, chances)
        second = self.second(rows, sites, torch.cat([pairs, 2 * chances.sqrt(), 4 * heard], -1))
        return Scores(first, second + torch.cat([first[..., :CASES], 0 * chances], -1), rows)

    def fix_lowest(self, layers: int) -> None:
        """Keeps these layers, and what comes before them, from learning. That saves two thirds of their time."""
        self.fixed_layers = layers
        for part in (self.token_features, self.token_norm, *self.layers[:layers]):
            part.requires_grad_(False)

    def score_links(self, rows: Tensor) -> Tensor:
        """[B, N, N, LINKS]. Only training asks."""
        source, target = split_heads(self.links(self.dropout(rows)), 2 * LINKS).split(LINKS, 1)
        return (source @ target.transpose(2, 3)).permute(0, 2, 3, 1).float() * LINK_WIDTH**-0.5

    def read_tokens(self, batch: Batch) -> Tensor:
        tokens, token_rows = self.blank_some(batch["tokens"], 0.04, UNKNOWN_PIECE), batch["token_rows"]
        states = self.pieces(tokens) + self.positions(torch.arange(tokens.shape[1], device=tokens.device))
        states = self.dropout(self.token_norm(states) + self.token_features(self.embed(batch["token_features"])))
        bias = self.token_bias.bias(between(batch["relations"], token_rows.clamp(min=0)), token_rows >= 0)
        with torch.no_grad():
            for layer in self.layers[: self.fixed_layers]:
                states = layer.eval()(states, bias)
        for layer in self.layers[self.fixed_layers : TOKEN_LAYERS]:
            states = layer(states, bias)
        return states

    def pool(self, tokens: Tensor, batch: Batch) -> Tensor:
        """A row is the end of its head word, its own end, the mean of its tokens, and what the tree says of it."""
        members = one_hot(batch["token_rows"], batch["relations"].shape[1]).transpose(1, 2)
        mean = members @ tokens / members.sum(-1, keepdim=True).clamp(min=1)
        head, last = (take_rows(tokens, batch["row_tokens"][..., end]) for end in range(2))
        vectors = functional.dropout(0.1 * batch["vectors"].float(), 0.3, self.training)
        learned = self.pooled(torch.cat([head, last, mean], -1)) + self.row_features(self.embed(batch["row_features"]))
        return (head + last + mean) / 3 + self.dropout(learned + self.vectors(vectors))

    def tell_answers(self, rows: Tensor, sites: Tensor, chances: Tensor) -> Tensor:
        """For each row, what fills its cases and whose cases it fills."""
        answers, by_case = self.answer(rows)[:, None], chances.permute(0, 3, 1, 2)
        site_rows = one_hot(sites, rows.shape[1])[:, None]
        fillers = site_rows.transpose(2, 3) @ (by_case @ answers)
        wanted = by_case.transpose(2, 3)
        users = wanted @ (site_rows @ answers) / (1 + wanted.sum(-1, keepdim=True))
        return self.answers(torch.cat([fillers, users], 1).transpose(1, 2).flatten(2))

    def hear_neighbours(self, rows: Tensor, batch: Batch, chances: Tensor) -> Tensor:
        """For each pair, the chances that its row had with other predicates, which attention picks."""
        sites = batch["sites"]
        query, key = split_heads(self.neighbours(take_rows(rows, sites)), 2 * NEIGHBOURS).split(NEIGHBOURS, 1)
        bias = self.neighbour_bias.bias(between(batch["relations"], sites), sites > 0)
        itself = 20 * one_hot(torch.arange(sites.shape[1], device=sites.device), sites.shape[1])
        attention = (query @ key.transpose(2, 3) * 32**-0.5 + bias - itself).softmax(-1)
        heard = attention @ chances.flatten(2)[:, None]
        return heard.unflatten(-1, (-1, CASES)).permute(0, 2, 3, 1, 4).flatten(3)

    def embed(self, features: Tensor) -> Tensor:
        """The sum of the embeddings along the last axis."""
        bags = self.blank_some(features, 0.15, 0).flatten(0, -2)
        sums = functional.embedding_bag(bags, self.features.weight, mode="sum", padding_idx=0)
        return sums.unflatten(0, features.shape[:-1]) / (0.85 if self.training else 1)

    def blank_some(self, numbers: Tensor, rate: float, blank: int) -> Tensor:
        if not self.training:
            return numbers
        return numbers.masked_fill(torch.rand(numbers.shape, device=numbers.device) < rate, blank)
