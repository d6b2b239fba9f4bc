//! A tiny T5 checkpoint with seeded random weights, in Hugging Face's file layout.

use std::collections::BTreeMap;

use fastrand::Rng;
use safetensors::Dtype;
use safetensors::tensor::TensorView;

const VOCABULARY: usize = 80;
const WIDTH: usize = 32;
const HEADS: usize = 3;
const HEAD_SIZE: usize = 8;
const HIDDEN: usize = 48;
const LAYERS: usize = 2;
const BUCKETS: usize = 32;

/// Its files, by name.
pub fn checkpoint() -> BTreeMap<String, Vec<u8>> {
    let config = serde_json::json!({
        "model_type": "t5", "vocab_size": VOCABULARY, "d_model": WIDTH, "num_heads": HEADS,
        "d_kv": HEAD_SIZE, "d_ff": HIDDEN, "num_layers": LAYERS, "decoder_start_token_id": 0,
        "task_specific_params": { "translation_en_to_de": { "prefix": "de: " } },
    });
    let files = [
        ("config.json", config.to_string().into_bytes()),
        ("spiece.model", pieces()),
        ("model.safetensors", weights()),
    ];
    files.map(|(name, bytes)| (name.to_owned(), bytes)).into()
}

/// A SentencePiece model of single characters, written as protocol buffers.
fn pieces() -> Vec<u8> {
    const NORMAL: u8 = 1;
    const UNKNOWN: u8 = 2;
    const CONTROL: u8 = 3;
    let field = |number: u8, bytes: &[u8]| [&[number << 3 | 2, bytes.len() as u8], bytes].concat();
    let piece = |text: &str, kind: u8| {
        let (score, kind) = (
            [&[2 << 3 | 5][..], &(-1f32).to_le_bytes()].concat(),
            vec![3 << 3, kind],
        );
        field(1, &[field(1, text.as_bytes()), score, kind].concat())
    };
    let characters = ('a'..='z')
        .chain('A'..='Z')
        .chain('0'..='9')
        .chain("▁.,:;!?'-".chars());
    let mut model = [
        piece("<pad>", CONTROL),
        piece("</s>", CONTROL),
        piece("<unk>", UNKNOWN),
    ]
    .concat();
    model.extend(characters.flat_map(|character| piece(&character.to_string(), NORMAL)));
    model.extend(field(3, &field(1, b"identity")));
    model
}

fn weights() -> Vec<u8> {
    let mut rng = Rng::with_seed(7);
    let mut tensors = vec![];
    let mut add = |name: String, shape: &[usize], centre: f32, spread: f32| {
        let values = (0..shape.iter().product()).map(|_| centre + spread * (2.0 * rng.f32() - 1.0));
        let bytes: Vec<u8> = values.flat_map(f32::to_le_bytes).collect();
        tensors.push((name + ".weight", shape.to_vec(), bytes));
    };

    add("shared".into(), &[VOCABULARY, WIDTH], 0.0, 2.0);
    let stacks = [
        ("encoder", &["SelfAttention"][..]),
        ("decoder", &["SelfAttention", "EncDecAttention"]),
    ];
    for (stack, attentions) in stacks {
        add(format!("{stack}.final_layer_norm"), &[WIDTH], 1.0, 0.5);
        add(
            format!("{stack}.block.0.layer.0.SelfAttention.relative_attention_bias"),
            &[BUCKETS, HEADS],
            0.0,
            2.0,
        );
        for block in 0..LAYERS {
            for (at, kind) in attentions.iter().chain(&["DenseReluDense"]).enumerate() {
                let (layer, inner) = (
                    format!("{stack}.block.{block}.layer.{at}"),
                    HEADS * HEAD_SIZE,
                );
                add(format!("{layer}.layer_norm"), &[WIDTH], 1.0, 0.5);
                // Large output weights keep the tied embedding from just repeating each token.
                let matrices = match *kind {
                    "DenseReluDense" => {
                        vec![("wi", [HIDDEN, WIDTH], 0.4), ("wo", [WIDTH, HIDDEN], 2.0)]
                    }
                    _ => vec![
                        ("q", [inner, WIDTH], 0.2),
                        ("k", [inner, WIDTH], 0.2),
                        ("v", [inner, WIDTH], 0.4),
                        ("o", [WIDTH, inner], 2.0),
                    ],
                };
                for (name, shape, spread) in matrices {
                    add(format!("{layer}.{kind}.{name}"), &shape, 0.0, spread);
                }
            }
        }
    }
    let views = tensors.iter().map(|(name, shape, bytes)| {
        (
            name,
            TensorView::new(Dtype::F32, shape.clone(), bytes).unwrap(),
        )
    });
    safetensors::serialize(views, Some([("format".into(), "pt".into())].into())).unwrap()
}
