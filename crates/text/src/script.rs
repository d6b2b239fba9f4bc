//! Writing systems, as far as they change how text is handled.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Latin,
    Greek,
    Cyrillic,
    Hebrew,
    Arabic,
    Devanagari,
    /// With its relatives that have no spaces either: Lao, Tibetan, Burmese and Khmer.
    Thai,
    Han,
    Kana,
    Hangul,
    Other,
}

use Script::*;

impl Script {
    pub fn named(name: &str) -> Option<Self> {
        let all = [
            Latin, Greek, Cyrillic, Hebrew, Arabic, Devanagari, Thai, Han, Kana, Hangul,
        ];
        all.into_iter().find(|script| format!("{script:?}") == name)
    }

    /// Nothing but a letter has one.
    pub fn of(c: char) -> Option<Self> {
        c.is_alphabetic().then_some(match u32::from(c) {
            ..0x370 | 0x1D00..0x1F00 | 0x2100..0x2190 | 0xFB00..0xFB07 => Latin,
            0xFF21..0xFF5B | 0x1D400..0x1D800 => Latin,
            0x370..0x400 | 0x1F00..0x2000 => Greek,
            0x400..0x530 => Cyrillic,
            0x590..0x600 => Hebrew,
            0x600..0x700 | 0x750..0x780 | 0xFB50..0xFDD0 | 0xFE70..0xFF00 => Arabic,
            0x900..0x980 => Devanagari,
            0xE00..0x10A0 | 0x1780..0x1800 => Thai,
            0x3040..0x3100 | 0xFF66..0xFFA0 => Kana,
            0x1100..0x1200 | 0x3130..0x3190 | 0xAC00..0xD7B0 => Hangul,
            0x3005..0xA000 | 0xF900..0xFB00 | 0x20000..0x33480 => Han,
            _ => Other,
        })
    }

    /// That of the first letter.
    pub fn of_word(word: &str) -> Option<Self> {
        word.chars().find_map(Self::of)
    }

    /// Whether words follow each other without a space. Each letter is then a token.
    pub fn is_unspaced(self) -> bool {
        matches!(self, Thai | Han | Kana)
    }

    pub fn has_case(self) -> bool {
        matches!(self, Latin | Greek | Cyrillic)
    }

    /// About how many Latin letters say as much as one of these.
    pub fn density(self) -> f32 {
        match self {
            Han => 3.0,
            Hangul => 2.2,
            Kana => 1.4,
            Hebrew | Arabic => 1.25,
            _ => 1.0,
        }
    }
}

pub fn is_unspaced(c: char) -> bool {
    !c.is_ascii() && Script::of(c).is_some_and(Script::is_unspaced)
}

/// Whether `c` is a letter that may touch a foreign word without being part of it. Korean has
/// spaces, but writes its particles onto names and addresses.
pub fn is_clinging(c: char) -> bool {
    !c.is_ascii() && Script::of(c).is_some_and(|script| script.is_unspaced() || script == Hangul)
}

/// Punctuation that brings its own space along.
pub fn is_wide_sign(c: char) -> bool {
    matches!(c, '\u{3001}'..='\u{303F}' | '\u{FF01}'..='\u{FF65}') && !c.is_alphanumeric()
}

/// Whether `text` ends in a script that has no spaces, closing quotation marks aside.
pub fn ends_unspaced(text: &str) -> bool {
    let text = text.trim_end_matches(['”', '’', '"', ')']);
    text.ends_with(|c| is_wide_sign(c) || is_unspaced(c))
}

/// The length of `text` in Latin letters.
pub fn size(text: &str) -> f32 {
    let density = |c| Script::of(c).map_or(1.0, Script::density);
    text.chars().map(density).sum()
}
