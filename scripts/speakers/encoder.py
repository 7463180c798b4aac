"""The second opinion on who spoke: a pretrained encoder, which takes the tagger's own codes."""

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from depscreen.language.tagger import PUNCTUATION

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_MARKS = {code: mark for mark, code in reversed(PUNCTUATION.items())}
_HIDDEN = 64


class TunedNetwork(nn.Module):
    """A word takes one position. It starts as the mean of its pieces, plus half its punctuation."""

    def __init__(self, vocabulary: list[str], *, bfloat16: bool) -> None:
        super().__init__()
        self.bfloat16_products = bfloat16
        self.encoder = AutoModel.from_pretrained(
            ENCODER,
            hidden_dropout_prob=0,
            attention_probs_dropout_prob=0,
            add_pooling_layer=False,
            attn_implementation="eager",
        )
        pieces = self.encoder.get_input_embeddings().weight.detach()
        self.encoder.set_input_embeddings(nn.Embedding(1, pieces.shape[1]))
        tokenizer = AutoTokenizer.from_pretrained(ENCODER)

        def rows(texts: list[str]) -> Tensor:
            ids = tokenizer(texts, add_special_tokens=False)["input_ids"]
            return torch.stack([pieces[each].mean(0) for each in ids])

        marks = rows([_MARKS[code] for code in sorted(_MARKS)]) / 2
        flag = torch.zeros(2, pieces.shape[1])
        starts = rows(["[MASK]", *vocabulary]), torch.cat([flag[:1], marks]), flag, flag
        self.tables = nn.ModuleList(nn.Embedding.from_pretrained(t.clone(), False) for t in starts)
        self.context = nn.LSTM(pieces.shape[1], _HIDDEN, batch_first=True, bidirectional=True)
        self.head = nn.Linear(2 * _HIDDEN, 2)

    def forward(self, codes: Tensor) -> Tensor:
        words = sum(table(codes[:, :, column]) for column, table in enumerate(self.tables))
        with torch.autocast("cpu", torch.bfloat16, enabled=self.bfloat16_products):
            encoded = self.encoder(inputs_embeds=words).last_hidden_state
        return self.head(self.context(encoded.float())[0])

    def rates(self) -> list[tuple[nn.Module, float]]:
        return [(self.encoder, 2e-4), (self.tables, 5e-4), (self.context, 2e-3), (self.head, 2e-3)]
