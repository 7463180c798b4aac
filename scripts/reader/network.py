"""The reader's network as it is trained: an encoder, with every head's logits for each token."""

from collections.abc import Sequence

import torch
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

from depscreen.language.labels import HEADS, RISKS, STANCES, SYMPTOMS, TOPICS
from depscreen.language.windows import Window
from scripts.reader.examples import ENDINGS, SYMPTOM_CODES, TOPIC_CODES

ENCODER = "sentence-transformers/all-MiniLM-L12-v2"
_UNSAID = -100


class Network(nn.Module):
    def __init__(self, name: str = ENCODER, *, bfloat16: bool = False) -> None:
        super().__init__()
        self.bfloat16_products = bfloat16
        self.encoder = AutoModel.from_pretrained(
            name,
            hidden_dropout_prob=0,
            attention_probs_dropout_prob=0,
            add_pooling_layer=False,
            attn_implementation="eager",  # The fused kernel is slower on windows this short.
        )
        self.tokenizer = Tokenizer.from_file(hf_hub_download(name, "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        width = self.encoder.config.hidden_size
        self.mix = nn.Sequential(nn.Linear(width, width), nn.GELU())
        self.heads = nn.ModuleDict({head: nn.Linear(width, size) for head, size in HEADS.items()})
        # Denial, tense and degree are worded alike whatever the symptom.
        self.any_stance, self.any_degree = nn.Linear(width, len(STANCES)), nn.Linear(width, 1)
        with torch.no_grad():
            for head in (*self.heads.values(), self.any_stance, self.any_degree):
                head.weight *= 0.2
            self.heads["spoken"].bias.fill_(-2.7)
            self.heads["topic"].bias.fill_(-3.7)
            self.heads["risk"].bias.copy_(torch.tensor([3.0, 0, 0, -1]))

    def forward(self, ids: Tensor, types: Tensor) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=self.bfloat16_products):
            encoded = self.encoder(ids, attention_mask=ids != 0, token_type_ids=types)
        return self.logits(encoded.last_hidden_state.float())

    def logits(self, hidden: Tensor) -> Tensor:
        hidden = hidden + self.mix(hidden)
        parts = {name: head(hidden) for name, head in self.heads.items()}
        parts["stance"] = parts["stance"] + self.any_stance(hidden).repeat(1, 1, len(SYMPTOMS))
        parts["degree"] = parts["degree"] + self.any_degree(hidden)
        return torch.cat(list(parts.values()), dim=-1)


def sentence_logits(network: Network, windows: Sequence[Window]) -> dict[str, Tensor]:
    """A row a sentence, for each head: midway between its tokens' mean and their greatest."""
    rows = [torch.tensor([window.ids, window.types]).T for window in windows]
    tokens = network(*nn.utils.rnn.pad_sequence(rows, batch_first=True).unbind(2))
    pieces = [row[a:b] for row, w in zip(tokens, windows, strict=True) for a, b in w.spans]
    pooled = torch.stack([(piece.mean(0) + piece.amax(0)) / 2 for piece in pieces])
    return dict(zip(HEADS, pooled.split(list(HEADS.values()), dim=1), strict=True))


def targets(codes: Sequence[Sequence[str]]) -> dict[str, Tensor]:
    stance = torch.full((len(codes), len(SYMPTOMS)), _UNSAID)
    degree, topic = torch.zeros(stance.shape), torch.zeros(len(codes), len(TOPICS))
    risk = torch.zeros(len(codes), dtype=torch.long)
    for row, labels in enumerate(codes):
        for code in labels:
            if code in RISKS:
                risk[row] = 1 + RISKS.index(code)
            elif code in TOPIC_CODES:
                topic[row, TOPICS.index(TOPIC_CODES[code])] = 1
            else:
                place = row, SYMPTOMS.index(SYMPTOM_CODES[code[:-1]])
                stance[place] = STANCES.index(ENDINGS[code[-1]])
                degree[place] = int(code[-1]) - 2 if code[-1] in "123" else 0
    spoken = (stance != _UNSAID).float()
    return {"spoken": spoken, "stance": stance, "degree": degree, "risk": risk, "topic": topic}


def losses(logits: dict[str, Tensor], wanted: dict[str, Tensor]) -> Tensor:
    """One a sentence."""
    yes_or_no = functional.binary_cross_entropy_with_logits
    stance = logits["stance"].unflatten(1, (len(SYMPTOMS), len(STANCES))).transpose(1, 2)
    return (
        yes_or_no(logits["spoken"], wanted["spoken"], reduction="none").sum(1)
        + functional.cross_entropy(stance, wanted["stance"], reduction="none").sum(1)
        + ((logits["degree"] - wanted["degree"]) ** 2 * (wanted["stance"] == 0)).sum(1)
        + 1.5 * functional.cross_entropy(logits["risk"], wanted["risk"], reduction="none")
        + yes_or_no(logits["topic"], wanted["topic"], reduction="none").sum(1)
    )
