//! Whether a word of a translation is a form of a given stem, or a relative of a source word.

use super::cues::Cues;
use super::wording::SHORTEST_STEM;

/// Whether the folded `word` has the stem `wanted`, perhaps inside a compound, and not reversed.
pub fn holds(word: &str, stem: &str, wanted: &str, cues: &Cues) -> bool {
    if stem == wanted || wanted.len() < SHORTEST_STEM - 1 {
        return stem == wanted;
    }
    word.find(wanted).is_some_and(|at| {
        let after = word.len() - at - wanted.len();
        // Few letters turn up by chance inside long words.
        let is_telling = match wanted.len() {
            ..SHORTEST_STEM => (at == 0 && after <= 2) || (at >= SHORTEST_STEM && after == 0),
            SHORTEST_STEM => at <= 3 || after <= 4,
            _ => true,
        };
        is_telling
            && !cues
                .reversing_prefixes
                .iter()
                .any(|prefix| *prefix == word[..at])
    })
}

/// A folded word without the spellings in which related languages differ.
pub fn outline(word: &str) -> Vec<u8> {
    let sound = |letter| match letter {
        b'k' | b'z' | b'q' => b'c',
        b'y' | b'j' => b'i',
        b'w' => b'v',
        b'f' => b'p',
        other => other,
    };
    let mut sounds: Vec<u8> = word.bytes().filter(|&c| c != b'h').map(sound).collect();
    sounds.dedup();
    sounds
}

/// Whether two outlines open alike for most of their length, as "pharmacy" and "farmacie" do.
pub fn are_cognate(source: &[u8], output: &[u8]) -> bool {
    let shared = source
        .iter()
        .zip(output)
        .take_while(|(a, b)| a == b)
        .count();
    shared >= SHORTEST_STEM && 5 * shared >= 3 * source.len()
}
