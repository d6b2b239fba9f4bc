"""CTranslate2 with 8-bit weights, behind the same pipes as `qhat translate --lines --json`."""

import argparse
import itertools
import json
import sys

import ctranslate2
import sentencepiece

PREFIX = "translate English to German: "
BATCH_SIZE = 32

parser = argparse.ArgumentParser()
parser.add_argument("model")
parser.add_argument("--threads", type=int)
parser.add_argument("--beam", type=int)
parser.add_argument("--singly", type=int, help="lines to answer one by one; the rest go in batches")
options = parser.parse_args()

pieces = sentencepiece.SentencePieceProcessor(f"{options.model}/spiece.model")
# A worker for each core is faster on batches than several threads for each batch.
translator = ctranslate2.Translator(
    options.model, compute_type="int8", inter_threads=options.threads, intra_threads=1
)


def translate(lines):
    sources = [pieces.encode(PREFIX + line.strip(), out_type=str) + ["</s>"] for line in lines]
    # It sorts the lines by length itself.
    results = translator.translate_batch(sources, beam_size=options.beam, max_batch_size=BATCH_SIZE)
    for result in results:
        tokens = result.hypotheses[0]
        output = {"text": pieces.decode(tokens), "sentences": [{"tokens": len(tokens) + 1}]}
        print(json.dumps(output), flush=True)


sys.stdin.reconfigure(encoding="utf-8")
for line in itertools.islice(sys.stdin, options.singly):
    translate([line])
translate(sys.stdin)
