//! A T5's `tokenizer.json`, which is all that some fine-tunes keep, as a SentencePiece model.

use std::collections::BTreeSet;

use prost::Message;
use sentencepiece_model::{ModelProto, NormalizerSpec, SentencePiece, TrainerSpec, Type};
use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct Listed {
    model: Unigram,
    added_tokens: Vec<Added>,
    /// The one normaliser of the T5 family, or none.
    normalizer: Option<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
struct Unigram {
    /// Pieces with their scores.
    vocab: Vec<(String, f32)>,
    unk_id: u16,
    #[serde(default)]
    byte_fallback: bool,
}

#[derive(Deserialize)]
struct Added {
    id: usize,
    special: bool,
}

impl Listed {
    pub fn into_sentencepiece(self) -> Vec<u8> {
        let Unigram {
            vocab,
            unk_id,
            byte_fallback,
        } = self.model;
        let special = self.added_tokens.iter().filter(|token| token.special);
        let special: BTreeSet<usize> = special.map(|token| token.id).collect();
        let piece = |(id, (piece, score)): (usize, (String, f32))| {
            let kind = match id {
                _ if id == usize::from(unk_id) => Type::Unknown,
                _ if special.contains(&id) => Type::Control,
                _ if byte_fallback && piece.starts_with("<0x") => Type::Byte,
                _ => Type::Normal,
            };
            SentencePiece {
                piece: Some(piece),
                score: Some(score),
                r#type: Some(kind.into()),
            }
        };
        let model = ModelProto {
            pieces: vocab.into_iter().enumerate().map(piece).collect(),
            trainer_spec: Some(TrainerSpec {
                unk_id: Some(unk_id.into()),
                byte_fallback: Some(byte_fallback),
                ..TrainerSpec::default()
            }),
            normalizer_spec: Some(NormalizerSpec {
                name: Some(self.normalizer.map_or("identity", |_| "nmt_nfkc").into()),
                ..NormalizerSpec::default()
            }),
            ..ModelProto::default()
        };
        model.encode_to_vec()
    }
}
