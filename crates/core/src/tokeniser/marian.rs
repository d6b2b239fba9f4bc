//! Marian's tokeniser: SentencePiece cuts the text, and a vocabulary of its own numbers the pieces.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use qhat_text::{UNKNOWN, Vocabulary};

use super::{SentencePiece, Tokeniser, Written};
use crate::{Error, Result};

/// SentencePiece's sign for a space.
const SPACE: &str = "▁";

pub struct MarianPieces {
    source: Side,
    target: Side,
}

impl MarianPieces {
    /// The checkpoint's files that a bundle keeps. The last is empty if both sides share the third.
    pub(crate) const FILES: [&str; 4] = [
        "source.spm",
        "target.spm",
        "vocab.json",
        "target_vocab.json",
    ];

    /// Makes the one file of a bundle: each of [`Self::FILES`] after its length in four bytes.
    pub(crate) fn join(files: [&[u8]; 4]) -> Vec<u8> {
        let with_length = |bytes: &[u8]| [&(bytes.len() as u32).to_le_bytes()[..], bytes].concat();
        files.map(with_length).concat()
    }

    /// `sizes` are those of the translator's source and target vocabularies.
    pub fn read(file: &str, mut bytes: &[u8], sizes: [usize; 2]) -> Result<Self> {
        let [source, target, shared, separate] = Self::FILES.map(|name| {
            let (length, rest) = bytes.split_first_chunk()?;
            let (part, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            bytes = rest;
            Some((name, part))
        });
        let (Some(source), Some(target), Some(shared), Some(separate)) =
            (source, target, shared, separate)
        else {
            return Err(Error::malformed(file, "it is cut short"));
        };
        let numbers = Arc::new(Numbering::read(shared, sizes[0])?);
        let target_numbers = match separate.1 {
            [] if sizes[0] <= sizes[1] => numbers.clone(),
            [] => Arc::new(Numbering::read(shared, sizes[1])?),
            _ => Arc::new(Numbering::read(separate, sizes[1])?),
        };
        let side = |(name, bytes), numbers| -> Result<Side> {
            let pieces = SentencePiece::read(name, bytes, usize::MAX)?;
            Ok(Side { pieces, numbers })
        };
        Ok(Self {
            source: side(source, numbers)?,
            target: side(target, target_numbers)?,
        })
    }

    /// The tokens that choose a target language, such as `>>fra<<`, in the vocabulary's order.
    pub(crate) fn language_tokens(&self) -> impl Iterator<Item = &str> {
        let pieces = self.source.numbers.pieces.iter().flatten();
        pieces
            .map(|piece| &**piece)
            .filter(|piece| is_language_token(piece))
    }
}

fn is_language_token(piece: &str) -> bool {
    piece.len() > 4 && piece.starts_with(">>") && piece.ends_with("<<")
}

/// A `vocab.json`.
struct Numbering {
    tokens: HashMap<Arc<str>, u32>,
    /// By token.
    pieces: Vec<Option<Arc<str>>>,
    unknown: u32,
}

impl Numbering {
    fn read((file, bytes): (&str, &[u8]), size: usize) -> Result<Self> {
        let listed: BTreeMap<String, u32> = crate::bundle::parse_json(file, bytes)?;
        let (mut tokens, mut pieces) = (HashMap::with_capacity(listed.len()), vec![None; size]);
        for (piece, token) in listed {
            let beyond = || format!("{piece:?} is token {token}, and the translator has {size}");
            let place = pieces.get_mut(token as usize);
            let place = place.ok_or_else(|| Error::malformed(file, beyond()))?;
            tokens.insert(Arc::clone(place.insert(piece.into())), token);
        }
        let unknown = tokens.get("<unk>").copied();
        Ok(Self {
            unknown: unknown.ok_or_else(|| Error::malformed(file, "it has no <unk>"))?,
            tokens,
            pieces,
        })
    }

    fn token(&self, piece: &[u8]) -> u32 {
        let listed = |piece: &str| self.tokens.get(piece).copied();
        let as_text = str::from_utf8(piece).ok().filter(|it| !is_control(it));
        let as_byte = || match piece {
            [byte] => listed(&format!("<0x{byte:02X}>")),
            _ => None,
        };
        as_text
            .and_then(listed)
            .or_else(as_byte)
            .unwrap_or(self.unknown)
    }

    fn text(&self, tokens: &[u32]) -> String {
        let mut bytes = vec![];
        for &token in tokens {
            let piece = self.pieces.get(token as usize).and_then(Option::as_deref);
            match piece.filter(|piece| !is_control(piece)) {
                Some(piece) => match byte_of(piece) {
                    Some(byte) => bytes.push(byte),
                    None => bytes.extend(piece.bytes()),
                },
                None => bytes.extend(UNKNOWN.to_string().bytes()),
            }
        }
        let text = String::from_utf8_lossy(&bytes).replace(SPACE, " ");
        text.trim_matches(' ').to_owned()
    }
}

fn is_control(piece: &str) -> bool {
    ["<unk>", "<pad>", "<s>", "</s>"].contains(&piece) || is_language_token(piece)
}

/// Some models spell a rare character by its bytes, such as `<0xC3>`.
fn byte_of(piece: &str) -> Option<u8> {
    u8::from_str_radix(piece.strip_prefix("<0x")?.strip_suffix('>')?, 16).ok()
}

struct Side {
    pieces: SentencePiece,
    numbers: Arc<Numbering>,
}

impl Side {
    fn encode(&self, text: &str) -> Vec<u32> {
        self.pieces
            .map_pieces(text, |piece| self.numbers.token(piece))
    }

    fn round_trips(&self, text: &str) -> bool {
        let tokens = self.encode(text);
        !tokens.contains(&self.numbers.unknown) && self.numbers.text(&tokens) == text
    }
}

impl Tokeniser for MarianPieces {
    fn source_tokens(&self, text: &str) -> Vec<u32> {
        self.source.encode(text)
    }

    fn prefix_tokens(&self, prefix: &str) -> Vec<u32> {
        let tokens = |word| match self.source.numbers.tokens.get(word) {
            Some(&token) if is_language_token(word) => vec![token],
            _ => self.source.encode(word),
        };
        prefix.split_whitespace().flat_map(tokens).collect()
    }

    fn target_tokens(&self, text: &str) -> Vec<u32> {
        self.target.encode(text)
    }

    fn target_text(&self, written: Written) -> String {
        self.target.numbers.text(written.tokens)
    }
}

impl Vocabulary for MarianPieces {
    fn count(&self, text: &str) -> usize {
        self.source.encode(text).len()
    }

    fn round_trips(&self, text: &str) -> bool {
        self.source.round_trips(text)
    }

    fn writes(&self, text: &str) -> bool {
        self.target.round_trips(text)
    }
}
