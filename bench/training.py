"""Prints the target tokens/s at which PyTorch trains the article's standard translator.

It is the same model and update as qhat's, from PyTorch's fastest parts: the LSTM of oneDNN or
cuDNN, and the fused Adam.
"""

import argparse
import time

import torch
from torch import nn

WIDTH = 500
DROPOUT = 0.3


class Translator(nn.Module):
    def __init__(self, words: int):
        super().__init__()
        self.source_words = nn.Embedding(words, WIDTH)
        self.target_words = nn.Embedding(words, WIDTH)
        self.encoder = nn.LSTM(WIDTH, WIDTH, 2, dropout=DROPOUT)
        self.lower = nn.LSTMCell(2 * WIDTH, WIDTH)
        self.upper = nn.LSTMCell(WIDTH, WIDTH)
        self.query = nn.Linear(WIDTH, 2 * WIDTH, bias=False)
        self.combine = nn.Linear(3 * WIDTH, WIDTH, bias=False)
        self.output = nn.Linear(WIDTH, words)
        self.drop = nn.Dropout(DROPOUT)

    def forward(self, source: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
        embeddings = self.source_words(source)
        states, (_, cells) = self.encoder(self.drop(embeddings))
        memory = torch.cat([states, embeddings], 2).transpose(0, 1).contiguous()
        fed, outputs = torch.zeros_like(cells[0]), []
        below, above = [(cell.tanh(), cell) for cell in cells]
        for embedding in self.drop(self.target_words(target.roll(1, 0))):
            below = self.lower(torch.cat([embedding, fed], 1), below)
            above = self.upper(self.drop(below[0]), above)
            weights = (self.query(above[0])[:, None] @ memory.mT / (2 * WIDTH) ** 0.5).softmax(2)
            fed = self.drop(self.combine(torch.cat([(weights @ memory)[:, 0], above[0]], 1)).tanh())
            outputs.append(fed)
        return self.output(torch.cat(outputs))


parser = argparse.ArgumentParser()
for name in ["words", "batch", "tokens", "steps", "threads"]:
    parser.add_argument(name, type=int)
parser.add_argument("device")
options = parser.parse_args()

torch.set_num_threads(options.threads)
torch.set_default_device(options.device)
model = Translator(options.words)
adam = torch.optim.Adam(model.parameters(), fused=True)


def train() -> None:
    for _ in range(options.steps):
        source, target = torch.randint(options.words, (2, options.tokens, options.batch))
        adam.zero_grad()
        loss = nn.functional.cross_entropy(model(source, target), target.flatten())
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 5.0)
        adam.step()
    # Waits for a GPU to finish.
    loss.item()


train()
start = time.perf_counter()
train()
tokens = options.steps * options.batch * options.tokens
print(tokens / (time.perf_counter() - start), torch.__version__)
