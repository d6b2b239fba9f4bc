//! Tells a decoder that is stuck from one that repeats because its source does.

/// The longest phrase, in tokens, whose repeats are looked for.
const MAX_PERIOD: usize = 24;
const MIN_REPEATS: usize = 3;
/// Tokens of repetition that are never a loop.
const ALLOWANCE: usize = 12;

/// The most tokens of repetition that a translation of `source` may end in.
pub(super) fn limit(source: &[u32]) -> usize {
    let longest = (1..=source.len())
        .map(|end| repeated_tail(&source[..end]))
        .max();
    // The target may need more tokens for the same phrase.
    ALLOWANCE + 2 * longest.unwrap_or(0)
}

/// How many of the last tokens are one phrase, said [`MIN_REPEATS`] times or more.
pub(super) fn repeated_tail(tokens: &[u32]) -> usize {
    let tail = |period: usize| {
        let pairs = tokens.iter().rev().zip(tokens.iter().rev().skip(period));
        let length = period + pairs.take_while(|(late, early)| late == early).count();
        (length >= MIN_REPEATS * period).then_some(length)
    };
    (1..=MAX_PERIOD).filter_map(tail).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_phrase_said_three_times_counts() {
        assert_eq!(repeated_tail(&[9, 1, 2, 1, 2]), 0);
        assert_eq!(repeated_tail(&[9, 1, 2, 1, 2, 1, 2, 1]), 7);
        assert_eq!(repeated_tail(&[1, 1, 1, 9]), 0);
    }

    #[test]
    fn a_source_that_repeats_raises_the_limit() {
        assert_eq!(limit(&[1, 2, 3, 4]), ALLOWANCE);
        assert_eq!(limit(&[1, 7, 7, 7, 7, 7, 2]), ALLOWANCE + 10);
    }
}
